#pragma once

#include <QTextEdit>

namespace faultline {

/// Shows a piece of a ticket as its tracker will, at the height that it needs. It loads no picture and follows no link.
class RenderedText : public QTextEdit
{
    Q_OBJECT

public:
    enum class Form { Title, Markdown, Plain };

    explicit RenderedText(const QString& name, QWidget* parent = nullptr);

    void render(const QString& text, Form form);
    QVariant loadResource(int, const QUrl&) override { return QByteArray(); }

signals:
    void doubleClicked();

protected:
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    void rebuild();
    void styleBlocks();

    QString m_text;
    Form m_form = Form::Plain;
};

} // namespace faultline
