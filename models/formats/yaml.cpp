#include "models/formats/yaml.h"

#include <QHash>
#include <spanstream>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

namespace faultline {
namespace {

/// yaml-cpp's own tree takes several times the time and memory of its parser.
class Builder : public YAML::EventHandler
{
public:
    Yaml root;

    void OnDocumentStart(const YAML::Mark&) override {}
    void OnDocumentEnd() override {}
    void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override { add({.line = mark.line + 1}, anchor); }
    void OnAlias(const YAML::Mark&, YAML::anchor_t anchor) override { add(m_anchored.value(anchor), YAML::NullAnchor); }
    void OnScalar(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor, const std::string& text) override
    {
        add({.text = QString::fromStdString(text), .line = mark.line + 1}, anchor);
    }
    void OnSequenceStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value) override
    {
        m_open << Open{{.line = mark.line + 1}, anchor, false};
    }
    void OnMapStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value) override
    {
        m_open << Open{{.line = mark.line + 1}, anchor, true};
    }
    void OnSequenceEnd() override { close(); }
    void OnMapEnd() override { close(); }

private:
    struct Open {
        Yaml value;
        YAML::anchor_t anchor = YAML::NullAnchor;
        bool isMap = false;
    };

    void close()
    {
        Open closed = m_open.takeLast();
        add(std::move(closed.value), closed.anchor);
    }

    void add(Yaml value, YAML::anchor_t anchor)
    {
        if (anchor != YAML::NullAnchor) {
            m_anchored[anchor] = value;
        }
        if (m_open.isEmpty()) {
            root = std::move(value);
        } else if (Open& open = m_open.last(); open.isMap && open.value.keys.size() == open.value.items.size()) {
            open.value.keys << value.text;
        } else {
            open.value.items << std::move(value);
        }
    }

    QList<Open> m_open;
    QHash<YAML::anchor_t, Yaml> m_anchored;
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
