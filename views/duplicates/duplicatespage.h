#pragma once

#include <QWidget>

class QLabel;

namespace faultline {

class Banner;
class DuplicateReview;
class PairList;
class PairView;

/// Lists the likely duplicates of the whole catalog, and lets the user merge or dismiss each pair.
class DuplicatesPage : public QWidget
{
    Q_OBJECT

public:
    explicit DuplicatesPage(DuplicateReview& review, QWidget* parent = nullptr);

    DuplicateReview& review() const { return m_review; }

signals:
    void findingRequested(const QString& id);
    void triageRequested();

protected:
    bool event(QEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    enum class Side { Kept, Duplicate };

    QWidget* makeBar();
    /// The key works while the page is on display, and does not repeat when it is held.
    void addKey(Qt::Key key, const std::function<void()>& act);
    void showList();
    void showSides();
    void open(Side side);

    DuplicateReview& m_review;
    QWidget* m_empty;
    QWidget* m_body = nullptr;
    PairList* m_list;
    QLabel* m_count;
    QLabel* m_reason;
    QWidget* m_bar;
    Banner* m_warnings;
    PairView* m_pair;
};

} // namespace faultline
