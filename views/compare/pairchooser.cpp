#include "views/compare/pairchooser.h"

#include "models/state/compare/paircomparison.h"
#include "views/common/widgets.h"

namespace faultline {
namespace {

QLabel* word(const QString& text)
{
    QLabel* label = widgets::label({}, u"muted"_s);
    label->setText(text);
    return label;
}

} // namespace

PairChooser::PairChooser(PairComparison& pair, const QString& suffix, QWidget* parent)
    : QWidget(parent),
      m_pair(pair),
      m_older(widgets::choice(u"older"_s + suffix, u"The old toolchain"_s)),
      m_newer(widgets::choice(u"newer"_s + suffix, u"The new toolchain"_s)),
      m_oldTarget(widgets::choice(u"oldTarget"_s + suffix, u"The old toolchain's target"_s)),
      m_newTarget(widgets::choice(u"newTarget"_s + suffix, u"The new toolchain's target"_s))
{
    widgets::stack(this)->addLayout(widgets::row(
        {word(u"From"_s), m_older, word(u"on"_s), m_oldTarget, word(u"  to"_s), m_newer, word(u"on"_s), m_newTarget}));
    layout()->itemAt(0)->layout()->setSpacing(widgets::gap);
    for (QComboBox* box : {m_older, m_newer, m_oldTarget, m_newTarget}) {
        connect(box, &QComboBox::activated, this, &PairChooser::choose);
    }
    connect(&pair, &PairComparison::choicesChanged, this, &PairChooser::showChoices);
}

void PairChooser::showChoices()
{
    const QString eachTarget = u"each target"_s;
    const QString nothingEarlier = u"nothing earlier"_s;
    const Pairing& pairing = m_pair.pairing();
    const bool paired = !pairing.oldTarget.isEmpty();
    QStringList labels;
    std::ranges::transform(m_pair.toolchains(), std::back_inserter(labels), &Toolchain::label);
    widgets::showChoice(m_newer, labels, pairing.newer.label());
    if (pairing.hasOlder()) {
        widgets::showChoice(m_older, labels, pairing.older.label());
    } else {
        widgets::showChoice(m_older, labels << nothingEarlier, nothingEarlier);
    }
    widgets::showChoice(
        m_oldTarget, QStringList{eachTarget} + (pairing.hasOlder() ? m_pair.targetsOf(pairing.older) : QStringList()),
        paired ? pairing.oldTarget : eachTarget);
    widgets::showChoice(m_newTarget, paired ? m_pair.targetsOf(pairing.newer) : QStringList{u"the same"_s},
                        pairing.newTarget);
    m_oldTarget->setEnabled(pairing.hasOlder());
    m_newTarget->setEnabled(paired);
}

void PairChooser::choose()
{
    Pairing pairing{
        m_pair.toolchains().value(m_older->currentIndex()), m_pair.toolchains().value(m_newer->currentIndex()),
        m_oldTarget->currentIndex() > 0 ? m_oldTarget->currentText() : QString(), m_newTarget->currentText()};
    // If the new side has stepped back onto the old one, the old one steps back too.
    if (pairing.newer != m_pair.pairing().newer && pairing.newer == pairing.older) {
        pairing.older = {};
    }
    m_pair.setPairing(pairing);
}

} // namespace faultline
