#include "models/domain/vendormessages/compileridentity.h"
#include "tests/support/files.h"

using namespace faultline;
using namespace faultline::test;

class CompilerIdentityTest : public QObject
{
    Q_OBJECT

private slots:
    void banners_data()
    {
        QTest::addColumn<QString>("family");
        QTest::addColumn<QString>("version");
        QTest::addColumn<QString>("banner");
        QTest::addColumn<QString>("answer");
        int rows = 0;
        const auto row = [&](const char* family, const char* version, const QString& banner, const char* answer) {
            QTest::addRow("%d: %s %s", ++rows, family, version) << family << version << banner << answer;
        };
        row("GCC", "12", "GNU Fortran (Debian 12.2.0-14) 12.2.0", "12.2.0");
        row("gnu", "13.3 (A100)", "x86_64-conda-linux-gnu-cc (conda-forge gcc 13.3.0-1) 13.3.0", "13.3.0");
        row("gcc8", "8", "g++ (GCC) 8.5.0 20210514 (Red Hat 8.5.0-22)", "8.5.0");
        row("GCC", "14", "gcc-14 (Homebrew GCC 14.2.0_1) 14.2.0", "14.2.0");
        row("GCC", "12", "gcc (Spack GCC) 11.4.0", "the compiler is not version 12; it says: gcc (Spack GCC) 11.4.0");
        row("GCC", "15", "Apple clang version 15.0.0 (clang-1500.3.9.4)", "the compiler is from LLVM, not GCC");
        row("clang", "15", "Apple clang version 15.0.0 (clang-1500.3.9.4)", "15.0.0");
        row("LLVM for AMD", "18", "Ubuntu flang-new version 18.1.3 (1ubuntu1)\nInstalledDir: /rocm-6.1/bin", "18.1.3");
        row("LLVM", "12", "cc (Debian) 12.2.0\nCopyright (C) 2022 Free Software Foundation, Inc.",
            "the compiler is from GCC");
        row("Cray clang", "19", "Cray clang version 19.0.0  (abc)", "19.0.0");
        row("CCE", "21.0.3", "Cray Fortran : Target is x86-64\nCray Fortran : Version 21.0.2 (1_a)",
            "the compiler is not version 21.0.3; it says: Cray Fortran : Version 21.0.2");
        row("LLVM", "19", "Cray clang version 19.0.0  (abc)", "the compiler is from CCE");
        row("NVIDIA", "26.3", "\nnvc++ 26.3-0 64-bit target on x86-64 Linux", "26.3");
        row("CCE", "26.3", "\nnvfortran 26.3-0 64-bit target on x86-64 Linux", "the compiler is from NVHPC");
        row("oneAPI", "2025.3", "Intel(R) oneAPI DPC++/C++ Compiler 2025.3.3 (2025.3.3.20260319)", "2025.3.3");
        row("GCC", "2025.3", "ifx (IFX) 2025.3.3 20260319", "the compiler is from Intel");
        row("GCC", "12", "12.2", "12.2");
        row("AFAR", "7.1", "7.1", "7.1");
        row("Mine", "12", "GNU Fortran (GCC) 12.2.0", "12.2.0");

        const QString amd = "AMD flang version 23.0.0git (https://github.com/ROCm/llvm-project.git %1)\n";
        const QString drop = amd.arg("abc") + "InstalledDir: /opt/%1/lib/llvm/bin\nDistribution: AMD AFAR drop #23.2.0";
        row("AFAR", "23.2.1", drop.arg("therock-afar-23.2.1-gfx90a-7.13.0"), "23.2.1");
        row("AFAR", "23.2.0", drop.arg("therock-afar-23.2.1-gfx90a-7.13.0"), "the compiler is not version 23.2.0");
        row("AFAR", "23.2.0", drop.arg("latest"), "23.2.0");
        row("AFAR", "24.1", drop.arg("afar-24.1"), "the compiler is not version 24.1");
        row("AFAR", "23.0.0", drop.arg("latest"), "the compiler is not version 23.0.0; it says: Distribution");
        row("ROCm", "7.2", amd.arg("roc-7.2.0 26014"), "7.2.0");
        row("amd", "7.2", amd.arg("roc-7.2.0 26014"), "7.2.0");
        row("ROCm", "7.11", amd.arg("abc") + "InstalledDir: /opt/rocm/core-7.11/lib/llvm/bin", "7.11");
        row("ROCm", "6.2", "clang version 18.0.0git\nInstalledDir: /spack/llvm-amdgpu-6.2.4-abc/bin", "6.2.4");
        row("AOMP", "20.0", "AOMP_STANDALONE_20.0-1 clang version 20.0.0", "20.0");
        row("AOCC", "5", "AMD clang version 17.0.6 (CLANG: AOCC_5.0.0-Build#1)", "5.0.0");
        row("AFAR", "7.2.0", amd.arg("roc-7.2.0 26014"), "the compiler is ROCm 7.2.0, not AFAR 7.2.0");
        row("ROCm", "23", amd.arg("abc"), "the compiler states only its LLVM version");
        row("LLVM", "23", amd.arg("abc"), "the compiler is from AMD, not LLVM");
        row("Mine", "23", amd.arg("roc-7.2.0 26014"), "23.0.0");
    }

    void banners()
    {
        QFETCH(QString, family);
        QFETCH(QString, version);
        QFETCH(QString, banner);
        QFETCH(QString, answer);
        const Result<QString> measured = confirmCompiler({family, version}, banner);
        QCOMPARE(measured ? *measured : measured.error().message.left(answer.size()), answer);
        QCOMPARE(!wrongVendor({family, version}, banner).isEmpty(), answer.contains(" is from "));
    }

    void aBannerNamesItsToolchain()
    {
        QCOMPARE(toolchainIn("Debian clang version 19.1.7"), (Toolchain{"LLVM", "19.1.7"}));
        QCOMPARE(toolchainIn("AMD clang version 19.0.0git (roc-6.4.2 1)"), (Toolchain{"ROCm", "6.4.2"}));
        QVERIFY(!toolchainIn("12.2"));
    }
};

QTEST_APPLESS_MAIN(CompilerIdentityTest)
#include "tst_compileridentity.moc"
