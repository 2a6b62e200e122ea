#include "models/domain/suites/layouts.h"

#include "models/domain/base/text.h"
#include "models/domain/suites/testprograms.h"

namespace faultline::layouts {
namespace {

/// An exit status has eight bits, so OpenACC V&V's mask loses the failure of any later sub-test.
constexpr int subTestsInExitStatus = 8;

const QString openMpHeaders = u"ompvv/ompvv."_s;

SuiteTest testOf(const SourceFile& file, const TestPrograms::Found& found, std::optional<Model> model)
{
    SuiteTest test{.name = file.name, .text = file.text, .paths = found.paths};
    test.program.files = found.files;
    test.program.language = languageOf(found.files).value_or(Language::C);
    test.program.model = model ? *model : modelOf(found.files, test.program.language);
    for (const QString& folder : found.includeFolders) {
        test.flags << u"-I"_s + folder;
    }
    return test;
}

/// Returns the variables that OpenMP V&V's makefile takes from a test's name.
QStringList variablesInName(const QString& path)
{
    static const QRegularExpression setting(uR"((?:^|/)test_(\w+)_env_(\w+)\.\w+$)"_s);
    if (path.contains(u"_THREADS_RESERVE")) {
        return {u"OMP_THREAD_LIMIT=16"_s, u"OMP_THREADS_RESERVE=structured(5),free_agent(2)"_s};
    }
    const QRegularExpressionMatch match = setting.match(path);
    return match.hasMatch() ? QStringList{match.captured(1).toUpper() + u'=' + match.captured(2)} : QStringList();
}

/// Returns the folder of OpenACC V&V's tests with a final slash, or nothing if this is another suite.
std::optional<QString> openAccFolder(const QList<SourceFile>& files)
{
    static const QRegularExpression header(uR"(^(Tests/|)acc_testsuite\.F?h$)"_s);
    for (const SourceFile& file : files) {
        if (const QRegularExpressionMatch match = header.match(file.name); match.hasMatch()) {
            return match.captured(1);
        }
    }
    return std::nullopt;
}

/// Returns the lines between `#ifndef Tn` and `#endif`, by the number n.
QMap<int, QString> subTestsIn(const QString& text)
{
    static const QRegularExpression section(uR"(^#[ \t]*ifndef[ \t]+T(\d{1,3})\b(?s:.*?)^#[ \t]*(?i:endif).*\n?)"_s,
                                            QRegularExpression::MultilineOption);
    QMap<int, QString> sections;
    for (const QRegularExpressionMatch& match : section.globalMatch(text)) {
        sections[match.captured(1).toInt()] += match.captured();
    }
    return sections;
}

/// Makes a late sub-test set the first bit of the exit status. Returns false if it sets none that can be found.
bool moveBitIntoExitStatus(SourceFile& file)
{
    static const QRegularExpression lateBit(
        uR"((failcode *(?:\+=|= *failcode *\+) *)(?:\( *1 *<< *(?:[89]|\d\d+) *\)|2 *\*\* *(?:[89]|\d\d+)))"_s,
        anyCase);
    const QString moved = QString(file.text).replace(lateBit, uR"(\1(1))"_s);
    return std::exchange(file, file.withText(moved)).text != moved;
}

SuiteTest subTestOf(SuiteTest test, const QString& main, const QMap<int, QString>& sections, int number)
{
    static const QRegularExpression version(uR"(^\s*(?://|!)\s*T\d+ *:.*\bV:(\d\.\d))"_s,
                                            QRegularExpression::MultilineOption);
    test.name += u" T%1"_s.arg(number);
    if (const QString first = version.match(sections[number]).captured(1); !first.isEmpty()) {
        test.spec = u"OpenACC "_s + first;
    }
    SourceFile& file = *std::ranges::find(test.program.files, main, &SourceFile::name);
    QStringList others;
    for (const int other : sections.keys()) {
        if (other != number) {
            others << u"-DT%1"_s.arg(other);
        }
    }
    file.flags = others.join(u' ');
    if (!moveBitIntoExitStatus(file) && number > subTestsInExitStatus) {
        test.doubt = u"the exit status has no room for the bit of sub-test %1"_s.arg(number);
    }
    return test;
}

} // namespace

SuiteLayout layoutOf(const SuiteSource& source, const QList<SourceFile>& files)
{
    if (!source.command.isEmpty()) {
        return SuiteLayout::Command;
    }
    if (std::ranges::any_of(files, [](const SourceFile& file) { return file.name.startsWith(openMpHeaders); })) {
        return SuiteLayout::OpenMpVv;
    }
    return openAccFolder(files) ? SuiteLayout::OpenAccVv : SuiteLayout::Programs;
}

QList<SuiteTest> openMpTests(const QList<SourceFile>& files)
{
    static const QRegularExpression version(uR"(^tests/(\d\.\d)/)"_s);
    static const QRegularExpression asking(
        uR"(^[^!/\n]*\bOMPVV_TEST_(?:AND_SET_)?OFFLOADING\b|Target region executed)"_s,
        QRegularExpression::MultilineOption);
    static const QRegularExpression reporting(uR"(^[^!/\n]*\bOMPVV_REPORT)"_s, QRegularExpression::MultilineOption);
    const TestPrograms programs(files);
    QList<SuiteTest> tests;
    for (const SourceFile& file : files) {
        if (!file.name.startsWith(u"tests/") || !compiledLanguage(file.name)) {
            continue;
        }
        SuiteTest& test = tests.emplace_back(testOf(file, programs.of(file.name, false), Model::OpenMp));
        if (const QString number = version.match(file.name).captured(1); !number.isEmpty()) {
            test.spec = u"OpenMP "_s + number;
        }
        test.variables = variablesInName(file.name);
        test.reportsResult = file.text.contains(reporting);
        // The Fortran header says "on the host" for a test that has never looked for a device. The C header says
        // neither.
        test.asksForDevice = test.program.language != Language::Fortran || file.text.contains(asking);
        // A test without a header would leave nothing by which a part of the suite could be recognised.
        const auto isHeader = [](const SourceFile& other) { return other.name.startsWith(openMpHeaders); };
        if (const auto header = std::ranges::find_if(files, isHeader);
            test.paths.size() == 1 && header != files.end()) {
            test.paths << header->name;
        }
    }
    return tests;
}

QList<SuiteTest> openAccTests(const QList<SourceFile>& files)
{
    const QString folder = openAccFolder(files).value_or(QString());
    const TestPrograms programs(files);
    QStringList headers;
    for (const SourceFile& file : files) {
        if (file.name.startsWith(folder + u"acc_testsuite."_s)) {
            headers << file.name;
        }
    }
    QList<SuiteTest> tests;
    for (const SourceFile& file : files) {
        const QMap<int, QString> sections =
            file.name.startsWith(folder) && compiledLanguage(file.name) ? subTestsIn(file.text) : QMap<int, QString>();
        if (sections.isEmpty()) {
            continue;
        }
        const TestPrograms::Found found = programs.of(file.name, false);
        SuiteTest whole = testOf(file, found, Model::OpenAcc);
        whole.name = file.name.sliced(folder.size());
        whole.paths << headers;
        for (const int number : sections.keys()) {
            tests << subTestOf(whole, found.main, sections, number);
        }
    }
    return tests;
}

QList<SuiteTest> programTests(const QList<SourceFile>& files)
{
    const TestPrograms programs(files);
    QList<SuiteTest> tests;
    for (const SourceFile& file : files) {
        if (programs.isProgram(file.name)) {
            SuiteTest& test = tests.emplace_back(testOf(file, programs.of(file.name, true), std::nullopt));
            // What a test is made of can depend on its neighbours, so a job keeps all files to find the same again.
            test.paths.clear();
        }
    }
    return tests;
}

SuiteTest commandTest(const SuiteSource& source, const QString& name, const QList<SourceFile>& files)
{
    static const QMap<Language, QString> mains{{Language::Fortran, u"end\n"_s},
                                               {Language::C, u"int main(void) { return 0; }\n"_s},
                                               {Language::Cxx, u"int main() {}\n"_s}};
    static const QMap<Language, QString> parts{{Language::C, u"extern int empty_c;\nint empty_c;\n"_s},
                                               {Language::Cxx, u"extern int empty_cxx;\nint empty_cxx;\n"_s}};
    SuiteTest test{.name = name, .text = source.command};
    Reproducer& program = test.program;
    program.language = languageOf(files).value_or(Language::C);
    program.model = modelOf(files, program.language);
    program.run = source.command;
    for (const auto& [language, main] : mains.asKeyValueRange()) {
        if (language == program.language || std::ranges::contains(files, language, &SourceFile::language)) {
            program.files << SourceFile{u"empty"_s + usualEnding(language),
                                        language == program.language ? main : parts[language]};
        }
    }
    for (SourceFile file : source.machine.isEmpty() ? files : QList<SourceFile>()) {
        file.setLanguage(std::nullopt);
        file.name.prepend(suiteCopyFolder + u'/');
        program.files << file;
    }
    return test;
}

} // namespace faultline::layouts
