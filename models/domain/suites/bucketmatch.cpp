#include "models/domain/suites/bucketmatch.h"

#include "models/domain/vendormessages/stablewords.h"

#include <array>

namespace faultline {
namespace {

/// Related messages have at least this share of their words in common.
constexpr double leastLikeness = 0.6;

/// Returns false for a message such as "Segmentation fault", which bugs with nothing in common share.
bool isSpecific(const QSet<QString>& words)
{
    static const QStringList general =
        u"segmentation fault abort aborted bus illegal instruction floating point exception "
        "killed stop failed syntax frontend command due to use v see invocation unable execute"_s.split(u' ');
    return std::ranges::any_of(words, [](const QString& word) { return !general.contains(word); });
}

QSet<QString> tellingWordsOf(const QString& message)
{
    static const QRegularExpression between(uR"([^\w$]+)"_s);
    static const QSet<QString> everywhere{u"error"_s,   u"fatal"_s,    u"internal"_s, u"compiler"_s,
                                          u"sorry"_s,   u"at"_s,       u"in"_s,       u"line"_s,
                                          u"program"_s, u"received"_s, u"signal"_s,   u"sigsegv"_s,
                                          u"sigabrt"_s, u"invalid"_s,  u"memory"_s,   u"reference"_s};
    const QStringList words = vendors::stableWords(message).join(u' ').toLower().split(between, Qt::SkipEmptyParts);
    return QSet<QString>(words.begin(), words.end()) - everywhere;
}

/// The messages of all findings, with the messages that hold each word.
class MessageIndex
{
public:
    explicit MessageIndex(const QList<Summary>& findings)
    {
        for (const Summary& finding : findings) {
            for (const QString& signature : finding.signatures) {
                const QSet<QString> words = tellingWordsOf(signature.section(u": "_s, 1));
                for (const QString& word : words) {
                    m_holders[word] << m_messages.size();
                }
                m_messages << Message{&finding, words.size()};
            }
        }
    }

    BucketMatch bestMatch(const QString& message, const QList<Toolchain>& toolchains) const
    {
        const QSet<QString> words = tellingWordsOf(message);
        QMap<qsizetype, qsizetype> shared;
        for (const QString& word : words) {
            for (const qsizetype holder : m_holders.value(word)) {
                ++shared[holder];
            }
        }
        BucketMatch best;
        double bestScore = 0;
        for (const auto& [index, count] : shared.asKeyValueRange()) {
            const Summary& finding = *m_messages[index].finding;
            const double likeness = double(count) / double(words.size() + m_messages[index].words - count);
            if (likeness < leastLikeness) {
                continue;
            }
            const bool sameFamily =
                std::ranges::any_of(finding.valuesOf(FacetKind::Family), [&](const QString& family) {
                    return std::ranges::contains(toolchains, family, &Toolchain::family);
                });
            const bool isKnown =
                sameFamily && isSpecific(words) && count == words.size() && count == m_messages[index].words;
            const double score =
                likeness + (isKnown ? 2 : 0) + (sameFamily ? 0.5 : 0) + (finding.sameAs.isEmpty() ? 0.01 : 0);
            if (score > bestScore) {
                bestScore = score;
                best = {isKnown ? BucketMatch::Kind::Known : BucketMatch::Kind::Related, finding.id, finding.title};
            }
        }
        return best;
    }

private:
    struct Message {
        const Summary* finding;
        qsizetype words;
    };

    QList<Message> m_messages;
    QHash<QString, QList<qsizetype>> m_holders;
};

} // namespace

EnumNames<BucketMatch::Kind> enumNames(BucketMatch::Kind)
{
    static constexpr auto words = std::to_array<EnumName<BucketMatch::Kind>>({
        {BucketMatch::Kind::Known, u"known", u"known"},
        {BucketMatch::Kind::Related, u"related", u"related"},
        {BucketMatch::Kind::New, u"new", u"new"},
    });
    return words;
}

QList<Toolchain> toolchainsOf(const SuiteResults& results, const SuiteResults::Bucket& bucket)
{
    QList<Toolchain> toolchains;
    for (const int attempt : bucket.latest.isEmpty() ? QList<int>{bucket.newest} : bucket.latest) {
        appendOnce(toolchains, results.columns[results.attempts[attempt].column].toolchain);
    }
    std::ranges::sort(toolchains, precedes);
    return toolchains;
}

QList<BucketMatch> matchBuckets(const SuiteResults& results, const QList<Summary>& findings)
{
    const MessageIndex index(findings);
    QList<BucketMatch> matches;
    for (const SuiteResults::Bucket& bucket : results.buckets) {
        const auto linked =
            bucket.ruling ? std::ranges::find(findings, bucket.ruling->finding, &Summary::id) : findings.end();
        if (linked != findings.end()) {
            matches << BucketMatch{BucketMatch::Kind::Known, linked->id, linked->title};
        } else {
            matches << (bucket.message.isEmpty() ? BucketMatch()
                                                 : index.bestMatch(bucket.message, toolchainsOf(results, bucket)));
        }
    }
    return matches;
}

} // namespace faultline
