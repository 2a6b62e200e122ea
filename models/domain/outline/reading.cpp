#include "models/domain/outline/reading.h"

#include "models/domain/outline/ctree.h"
#include "models/domain/outline/fortranlines.h"
#include "models/domain/outline/fortrantree.h"

namespace faultline::outline {
namespace {

Syntax syntaxUnder(const QString& flags, const SourceFile& file, Language language)
{
    static const QRegularExpression fixed(uR"((?:^|\s)-(?:ffixed-form|Mfixed|fixed|f ?fixed)(?:\s|$))"_s);
    static const QRegularExpression free(uR"((?:^|\s)-(?:ffree-form|Mfree(?:form)?|free|f ?free)(?:\s|$))"_s);
    const Syntax byName = shownSyntaxOf(file.name, language);
    if (language != Language::Fortran) {
        return isCOrCxx(byName) ? byName : Syntax::Plain;
    }
    return flags.contains(fixed) ? Syntax::FixedFortran : flags.contains(free) ? Syntax::FreeFortran : byName;
}

Nodes verbatimLines(const QString& text)
{
    Nodes nodes;
    for (const SourceLine& line : linesOf(text.endsWith(u'\n') ? text.chopped(1) : text)) {
        nodes << Node{
            .kind = Node::Kind::Verbatim, .code = Code(line.text, false), .lines = {line.number, line.number + 1}};
    }
    return nodes;
}

} // namespace

Outline outlineOf(const Variant& variant, Reading reading, const Toolchain& toolchain)
{
    static const QRegularExpression longLines(
        uR"(-(?:ffixed-line-length-(?!72)|Mextend|extend[-_]source|132\b|N ?\d))"_s);
    const Reproducer& program = variant.program;
    Outline outline{variant};
    outline.variant.program.files.clear();
    QSet<QString> included;
    for (const SourceFile& source : program.files) {
        const std::optional<Language> language = source.language();
        const QString flags = u"%1 %2 %3"_s.arg(variant.flags, variant.extras.flagsFor(toolchain), source.flags);
        File& file = outline.files.emplace_back(File{source});
        if (!language || source.isBinary()) {
            continue;
        }
        file.syntax = syntaxUnder(flags, source, *language);
        if (reading == Reading::Lines || file.syntax == Syntax::Plain) {
            file.syntax = file.syntax == Syntax::Plain ? Syntax::C : file.syntax;
            file.root.children = verbatimLines(source.text);
            continue;
        }
        Preprocessor preprocessor(
            program.files, reading == Reading::Resolved
                               ? std::optional(Preprocessor::likelyMacros(toolchain, program.model, *language, flags))
                               : std::nullopt);
        const QList<SourceLine> lines =
            reading == Reading::Statements ? linesOf(source.text) : preprocessor.expand(source, file.syntax);
        included += preprocessor.included();
        const FortranForm form{file.syntax, flags.contains(longLines),
                               program.model == Model::OpenMp || program.model == Model::Both};
        file.root.children = isCOrCxx(file.syntax) ? cTree(lines) : fortranTree(fortranStatements(lines, form));
    }
    // A program's own build steps may name any file.
    outline.files.removeIf([&](const File& file) {
        return program.build.isEmpty() && file.syntax == Syntax::Plain && included.contains(file.source.name);
    });
    outline.numberNodes();
    return outline;
}

} // namespace faultline::outline
