#pragma once

#include "models/items/matrixmodel.h"

#include <QWidget>

namespace faultline {

class MatrixView;
class TextPane;

/// Shows the matrix and the messages of one finding of a pair.
class SideEvidence : public QWidget
{
    Q_OBJECT

public:
    /// The names of its widgets start with `name`.
    SideEvidence(const QString& name, const QString& role, QWidget* parent = nullptr);

    /// The matrix gets the rows and columns of `other` too, and frames the cells in which the two disagree.
    void setFinding(const Finding& finding, const Finding& other);
    /// Has this matrix scroll whenever the other one does.
    void follow(const SideEvidence& other);

private:
    MatrixModel* m_model;
    MatrixView* m_matrix;
    TextPane* m_messages;
};

} // namespace faultline
