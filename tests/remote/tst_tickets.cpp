#include "models/domain/finding/followup.h"
#include "models/tickets/evidence/scrubber.h"
#include "models/workspace/edit/draftedits.h"
#include "models/workspace/ticketing.h"
#include "tests/remote/rig.h"
#include "tests/support/checkout.h"

#include <QUrlQuery>

using namespace faultline;
using namespace faultline::test;

namespace {

const QString awkward = "! Seen by ada in /ccs/home/ada/work\n! Not for the vendor.\nprogram p\n!$omp masked\n"
                        "print '(a)', '``` <b>{{title}} \\1 %1 n=1' ! from /lustre/big/proj/x\n!$omp end masked\nend\n";

/// The finding "it" has failed on gfortran 11 and passed on 12, and has a control. `family` names both compilers.
struct Ticketed : Rig {
    explicit Ticketed(const QString& family = "GCC") : Rig(machineOf(family))
    {
        machine.workdir = sandbox.path("jobs");
        create({{"p.f90", awkward}}, {"out:n=1", {"compile:Unclassifiable"}});
        must(workspace.edit("it", edits::startDraft()));
        must(workspace.edit("it", edits::setDraftFile("p.f90", QString(awkward).replace("masked", "master"))));
        must(workspace.edit("it", edits::keepDraftAsControl("master for masked")));
        must(run({RunOptions::Kind::Gate}));
    }

    static QJsonObject machineOf(const QString& family)
    {
        QJsonArray toolchains;
        for (const int major : {11, 12}) {
            QJsonObject toolchain = gfortranToolchain(major);
            toolchain["family"] = family;
            const QString compiler = "gfortran-" + QString::number(major);
            // Under another family's name it must give that family's banner, or its runs are void.
            const QString standIn = "bash -c '[[ $0 != --version ]] || exec echo flang version " +
                                    gfortranVersion(major) + "; exec " + compiler + " \"$0\" \"$@\"'";
            toolchain["fc"] = family == "GCC" ? compiler : standIn;
            toolchain["setup"] = "PATH=$PATH:" + QFileInfo(gfortran(major)).path().replace("/root/", "$HOME/");
            toolchains << toolchain;
        }
        return {{"name", "here"},
                {"poll_seconds", 0.02},
                {"targets", QJsonArray{QJsonObject{{"name", "CPU"}, {"device", false}}}},
                {"toolchains", toolchains}};
    }

    Result<tickets::Composition> ticket(Tracker vendor = Tracker::Gcc, bool keep = false)
    {
        return composeTicket(workspace, "it", {vendor, {}, keep, keep}, {machine});
    }

    QString shortfalls()
    {
        QStringList texts;
        std::ranges::transform(must(ticket()).shortfalls, std::back_inserter(texts), &tickets::Shortfall::text);
        return texts.join('\n');
    }
};

} // namespace

class TicketsTest : public QObject
{
    Q_OBJECT

private slots:
    void aCheckoutsTicketBuildsTheFileThatItHolds()
    {
        Imported imported;
        replaceIn(imported.checkout.path("catalog/toolchains.yaml"), "name: Alpha", "name: GCC");
        imported.checkout.writeRows("a",
                                    readBytes(imported.checkout.path("rows.jsonl")).replace("sum.f90", "site-sum.f90"));
        imported.refresh();
        const auto ticket = must(composeTicket(imported.workspace, "sum", {Tracker::Gcc}, {}));
        QCOMPARE(ticket.bundle.files.value(0).name, "sum.f90");
        VERIFY_CONTAINS(ticket.bundle.files.value(1).text, "afc -fopenmp sum.f90");
        QVERIFY(!ticket.body.contains("end site"));
        VERIFY_CONTAINS(ticket.removed.join('\n'), "the closing comment of sum.f90");
    }

    void aWitnessIsNamedWithItsTarget()
    {
        const Sandbox sandbox;
        Store store(sandbox.workspace());
        store.import(SOURCE_DIR "/resources/demo/demo.json");
        const QString body = must(composeTicket(store.workspace, "update-stride", {Tracker::Gcc}, {})).body;
        QVERIFY2(body.contains(QRegularExpression("Other compilers:\n- LLVM [0-9., ]+: correct on CPU")),
                 qPrintable(body));
    }

    void aBundleReproducesTheFailureWithoutFaultline()
    {
        Ticketed rig;
        const QString folder = rig.sandbox.path("empty");
        must(saveBundle(must(rig.ticket()), folder + "/b.tar.gz", rig.sandbox.workspace()));
        const auto shell = [&](const QString& command) {
            return outputOf("bash", {"-c", "cd \"$0\" && " + command, folder});
        };
        shell("tar xzf b.tar.gz");
        const QString failure = shell("reproducer/run.sh 2>&1; echo status $?");
        VERIFY_CONTAINS(failure, "Unclassifiable OpenMP directive");
        QVERIFY(failure.endsWith("status 1"));
        VERIFY_CONTAINS(shell("reproducer/run.sh controls/1"), "n=1");
        QCOMPARE(shell("ls reproducer/logs | wc -l"), "2");
        QCOMPARE(shell("grep -rl -e /ccs/home -e /lustre -e 'Not for' reproducer || true"), "");
    }

    void theProgramStaysIntactInEachMarkup()
    {
        Ticketed rig("LLVM");
        const QString line = "print '(a)', '``` <b>{{title}} \\1 %1 n=1' ! from $PROJECT\n";
        const tickets::Composition ticket = must(rig.ticket(Tracker::Llvm));
        VERIFY_CONTAINS(ticket.body, "````fortran\nprogram p\n!$omp masked\n" + line + "!$omp end masked\nend\n````\n");
        VERIFY_CONTAINS(ticket.body, "-!$omp masked\n+!$omp master\n");
        VERIFY_CONTAINS(ticket.title, "[Flang][OpenMP] ");
        VERIFY_CONTAINS(ticket.removed.join(' '), "the header comment of p.f90 (2 lines)");
        VERIFY_CONTAINS(must(rig.ticket(Tracker::Llvm, true)).body, awkward);
        QCOMPARE(QUrlQuery(QUrl::fromEncoded(ticket.link.url.toUtf8())).queryItemValue("body", QUrl::FullyDecoded),
                 ticket.body);
        VERIFY_CONTAINS(errorOf(rig.ticket(Tracker::Gcc)), "nothing to report");

        must(rig.workspace.edit("it", edits::setSection(Tracker::Llvm, {"description"}, QString(9000, 'x'))));
        const tickets::Template::Link link = must(rig.ticket(Tracker::Llvm)).link;
        QVERIFY(!link.holdsBody && link.url.endsWith("&body="));
    }

    void readinessFollowsTheWorkAndWordingStays()
    {
        Ticketed rig;
        for (const char* part :
             {"no verdict", "no citation", "in three of the four environments", "is correct on CPU"}) {
            VERIFY_CONTAINS(rig.shortfalls(), part);
        }
        QVERIFY(!rig.shortfalls().contains("control"));
        must(
            rig.workspace.edit("it", edits::setSection(Tracker::Gcc, must(rig.ticket()).sections.first(), "My title")));
        must(rig.workspace.edit("it", edits::setVerdict(Legality::Illegal)));
        must(rig.workspace.edit("it", edits::setTickets("PR1, llvm#2")));
        must(rig.run());
        rig.machine.installs << rig.machine.installs.last();
        rig.machine.installs.last().toolchain.version = "99.1";
        for (const char* part : {"“illegal”", "already: PR1 (filed)", "GCC 99.1, has no result"}) {
            VERIFY_CONTAINS(rig.shortfalls(), part);
        }
        QVERIFY(!rig.shortfalls().contains("llvm#2"));
        QCOMPARE(must(rig.ticket()).title, "My title");
        VERIFY_CONTAINS(must(rig.ticket()).body, "in 4 of 4 runs");

        QCOMPARE(followUpOf(filingsOf(*rig.finding())[0], *rig.finding()).flag, "fixed, ticket still open");
        QCOMPARE(must(rig.workspace.list("is:follow-up")).size(), 1);
        must(rig.workspace.edit("it", edits::setFiling({}, {"PR1", Vendor::Gcc, {}, Filing::State::FixShipped})));
        QCOMPARE(must(rig.workspace.list("is:follow-up")).size(), 0);
        const FindingPtr finding = rig.finding();
        for (const Run& run : finding->runs) {
            must(run.cellKey.toolchain.version == gfortranVersion(12)
                     ? rig.workspace.edit("it", edits::voidRun(run.id, "test"))
                     : Result<>());
        }
        QCOMPARE(followUpOf(filingsOf(*rig.finding())[0], *rig.finding()).flag, "said fixed, still fails");

        must(rig.workspace.edit("it", edits::restoreSection(Tracker::Gcc, tickets::titleSection)));
        writeFile(templatePath(Tracker::Gcc),
                  "\xEF\xBB\xBFtitle: {{version}}\r\n\r\nMine: {{model}}\r\n \r\nDriver: {{driver_version}}\r\n");
        QCOMPARE(must(rig.ticket()).whole(), gfortranVersion(11) + "\n\nMine: OpenMP\n");
        writeFile(templatePath(Tracker::Gcc), "title: x\n\n{{modle}}");
        VERIFY_CONTAINS(errorOf(rig.ticket()), "gcc.txt: there is no value “modle”");
    }

    void whatIsPrivateIsRemoved()
    {
        tickets::Scrubber scrubber({"ada", "root"}, {"big", "big.site.org"});
        QCOMPARE(
            scrubber.text(
                "-I/g/g12/ada/inc /ccs/home/bob/a.f90 /p/lustre1/ada/x ada@big.site.org big07: adaptive square root /opt/rocm/lib"),
            "-I$HOME/inc $HOME2/a.f90 $PROJECT USER@HOST HOST: adaptive square root /opt/rocm/lib");
    }

    void aMessageFitsTheProgramThatIsShown()
    {
        Ticketed rig;
        VERIFY_CONTAINS(must(rig.ticket(Tracker::Gcc, true)).body, "p.f90:4:7:\n    4 | !$omp masked\n");
        VERIFY_CONTAINS(must(rig.ticket()).body, "p.f90:2:7:\n    2 | !$omp masked\n");
    }
};

QTEST_GUILESS_MAIN(TicketsTest)
#include "tst_tickets.moc"
