#include "views/machines/testpane.h"

#include "models/jobs/connectiontest.h"
#include "models/state/rerun/connectiontests.h"
#include "views/common/theme.h"
#include "views/common/widgets.h"
#include "views/machines/entrytable.h"

#include <QTreeWidget>

namespace faultline {

using State = ConnectionTest::Step::State;

TestPane::TestPane(ConnectionTests& tests, QWidget* parent)
    : QWidget(parent),
      m_tests(tests),
      m_outcome(widgets::label(u"testOutcome"_s, u"muted"_s)),
      m_cancel(widgets::button(u"cancelTest"_s, u"Cancel"_s, u"link"_s)),
      m_steps(plainTable(u"steps"_s, {u"Step"_s, u"Result"_s, u"Detail"_s}))
{
    QVBoxLayout* layout = widgets::stack(this);
    layout->setSpacing(4);
    layout->setContentsMargins(0, widgets::gap, 0, 0);
    layout->addLayout(widgets::row({widgets::heading(u"Connection test"_s), m_outcome, m_cancel, nullptr}));
    layout->addWidget(m_steps);
    connect(m_cancel, &QPushButton::clicked, this, [this] { m_tests.cancel(m_machine.name); });
    connect(&tests, &ConnectionTests::changed, this, &TestPane::refresh);
    connect(&Theme::instance(), &Theme::changed, this, &TestPane::refresh);
}

void TestPane::showMachine(const Machine& machine)
{
    m_machine = machine;
    refresh();
}

void TestPane::start()
{
    m_tests.start(m_machine);
}

void TestPane::refresh()
{
    const auto [tested, test] = m_tests.latest(m_machine.name);
    setVisible(test != nullptr);
    if (!test) {
        return;
    }
    const QList<ConnectionTest::Step>& steps = test->steps();
    QList<QStringList> rows;
    for (const ConnectionTest::Step& step : steps) {
        rows << QStringList{step.title, labelOf(step.state), step.detail};
    }
    fillTable(*m_steps, rows);
    for (int row = 0; row < steps.size(); ++row) {
        const State state = steps[row].state;
        const Tone tone = state == State::Failed ? Tone::Failure : state == State::Passed ? Tone::Good : Tone::Quiet;
        m_steps->topLevelItem(row)->setForeground(1, Theme::colorOf(tested == m_machine ? tone : Tone::Quiet));
    }
    m_outcome->setText(u"%1 of %2 passed%3"_s.arg(
        QString::number(std::ranges::count(steps, State::Passed, &ConnectionTest::Step::state)),
        counted(steps.size(), u"step"),
        !test->isDone()       ? u" so far"_s
        : tested == m_machine ? QString()
                              : u", before the machine was edited"_s));
    m_cancel->setHidden(test->isDone());
}

} // namespace faultline
