#include "models/formats/yaml.h"

#include "models/formats/limits.h"

#include <QHash>
#include <format>
#include <spanstream>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

namespace faultline {
namespace {

/// Builds a `Yaml` from the parser's events. yaml-cpp's own tree takes several times as much time and memory.
class Builder : public YAML::EventHandler
{
public:
    Yaml root;

    void OnDocumentStart(const YAML::Mark&) override {}
    void OnDocumentEnd() override {}
    void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override { add({{.line = mark.line + 1}}, anchor); }
    void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override
    {
        const Measured named = m_anchored.value(anchor);
        checkNesting(mark, named.depth);
        m_aliased += named.values;
        if (m_aliased > limits::yamlValues) {
            throw YAML::Exception(
                mark, std::format("its aliases stand for more than the limit of {} values", limits::yamlValues));
        }
        add(named, YAML::NullAnchor);
    }
    void OnScalar(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor, const std::string& text) override
    {
        add({{.text = QString::fromStdString(text), .line = mark.line + 1}}, anchor);
    }
    void OnSequenceStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value) override
    {
        checkNesting(mark, 1);
        m_open << Open{{{.line = mark.line + 1}}, anchor, false};
    }
    void OnMapStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value) override
    {
        checkNesting(mark, 1);
        m_open << Open{{{.line = mark.line + 1}}, anchor, true};
    }
    void OnSequenceEnd() override { close(); }
    void OnMapEnd() override { close(); }

private:
    /// A value with the size and depth that it has once its aliases are expanded.
    struct Measured {
        Yaml value;
        qint64 values = 1;
        int depth = 0;
    };
    struct Open {
        Measured whole;
        YAML::anchor_t anchor = YAML::NullAnchor;
        bool isMap = false;
    };

    void checkNesting(const YAML::Mark& mark, int more) const
    {
        if (m_open.size() + more > limits::nesting) {
            throw YAML::Exception(mark, std::format("nested deeper than the limit of {} levels", limits::nesting));
        }
    }

    void close()
    {
        Open closed = m_open.takeLast();
        ++closed.whole.depth;
        add(std::move(closed.whole), closed.anchor);
    }

    void add(Measured part, YAML::anchor_t anchor)
    {
        if (anchor != YAML::NullAnchor) {
            m_anchored[anchor] = part;
        }
        if (m_open.isEmpty()) {
            root = std::move(part.value);
            return;
        }
        Measured& whole = m_open.last().whole;
        whole.values += part.values;
        whole.depth = std::max(whole.depth, part.depth);
        if (m_open.last().isMap && whole.value.keys.size() == whole.value.items.size()) {
            whole.value.keys << part.value.text;
        } else {
            whole.value.items << std::move(part.value);
        }
    }

    QList<Open> m_open;
    QHash<YAML::anchor_t, Measured> m_anchored;
    qint64 m_aliased = 0;
};

} // namespace

Result<Yaml> Yaml::parse(const QString& path, const QByteArray& bytes)
{
    try {
        std::ispanstream stream(std::span(bytes.constData(), bytes.size()));
        Builder builder;
        YAML::Parser(stream).HandleNextDocument(builder);
        return builder.root;
    } catch (const YAML::Exception& error) {
        return fail(u"%1:%2: not valid YAML (%3)."_s.arg(path, QString::number(error.mark.line + 1),
                                                         QString::fromStdString(error.msg)));
    }
}

const Yaml& Yaml::operator[](QStringView key) const
{
    static const Yaml missing;
    const qsizetype index = keys.lastIndexOf(key);
    return index < 0 ? missing : items[index];
}

QStringList Yaml::texts() const
{
    QStringList list;
    std::ranges::transform(items, std::back_inserter(list), &Yaml::text);
    return text.isEmpty() ? list : QStringList{text};
}

} // namespace faultline
