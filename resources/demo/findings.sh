# shellcheck shell=bash
# This file lists the findings that packaging/record-demo puts in the demo. Each one expects check=pass.
# A summary names only the compiler at fault, because a ticket leaves out one that names another vendor's.

# The compiler rejects these programs.

finding update-stride.c --symptom "compile:expected .+ before .+:.+ token" \
    --title "gcc rejects a stride in target update" \
    --summary "gcc stops with a syntax error at the second colon of to(a[0:4:2]). It accepts the section without a stride." \
    --workaround "Update the contiguous range that holds the elements, if those between them may be overwritten." \
    --control "a section without a stride=update-stride-control.c"
verdict legal "An array section in a to or from clause may have a stride, and this one lies within the mapped array."
cite "OpenMP 5.0 §2.12.6 p.179 l.1-2"

finding declare-mapper.c --symptom "compile:before .+mapper" \
    --title "gcc rejects declare mapper" \
    --summary "gcc 11 to 15 stop with a syntax error at the word mapper. gcc 16 builds the program, and it runs correctly."
verdict legal "The directive declares the default mapper of a structure type, and its map clause includes the variable itself."
cite "OpenMP 5.0 §2.19.7.3 p.326 l.3-9"

finding reduction-section.f90 --symptom "compile:Syntax error in OpenMP variable list" \
    --title "gfortran rejects an array section in a reduction" \
    --summary "gfortran reports a syntax error for reduction(+: bins(1:4)). It accepts a reduction over the whole array." \
    --workaround "Reduce over the whole array." \
    --control "a reduction over the whole array=reduction-section-control.f90"
verdict legal "A reduction may name an array section. This one is contiguous, and the loop touches no element outside it."
cite "OpenMP 5.0 §2.19.5.1 p.296 l.11"
cite "OpenMP 5.0 §2.19.5.1 p.297 l.30-31"

finding structured-binding.cc --flags -std=c++20 --symptom "compile:capturing a structured binding" \
    --title "clang rejects a structured binding in a target region" \
    --summary "clang 19 and 22 say that they cannot yet capture a structured binding in OpenMP. clang 17 crashes on the same program." \
    --workaround "Copy the bindings into plain variables before the region." \
    --control "plain variables in place of the bindings=structured-binding-control.cc"

# These programs crash the compiler.

finding acc-array-reduction.c --symptom "compile:internal compiler error" \
    --title "gcc crashes on an OpenACC array reduction" \
    --summary "gcc ends with an internal compiler error, a segmentation fault, on a parallel loop that reduces into an array of four integers." \
    --workaround "Copy the array, and update its elements atomically." \
    --control "atomic updates in place of the reduction=acc-array-reduction-control.c"

finding acc-private-allocatable.f90 --symptom "compile:internal compiler error: in expand_oacc_for" \
    --title "gfortran crashes on a private allocatable in an OpenACC loop" \
    --summary "gfortran 11 to 15 end with an internal compiler error in expand_oacc_for when a parallel loop has an allocatable array in its private clause." \
    --workaround "Give the array a fixed size." \
    --control "an array of fixed size=acc-private-allocatable-control.f90"
verdict legal "The array is allocated before the loop, and each iteration defines its copy before it reads it. Not checked against the OpenACC text."

finding acc-serial-scratch.f90 --symptom "compile:internal compiler error: in expand_oacc_for" \
    --title "gfortran crashes on a scratch matrix in an OpenACC serial region" \
    --summary "gfortran 11 to 15 end with an internal compiler error on a loop with a private allocatable matrix. Each release stops at the same line of expand_oacc_for as it does for a parallel loop." \
    --same-as acc-private-allocatable

finding large-solver.f90 --symptom "compile:internal compiler error: in expand_oacc_for" \
    --title "gfortran crashes on a solver of 990 lines: try Reduce" \
    --summary "gfortran 11 to 15 end with an internal compiler error on a whole application, a model of a lagoon in 12 modules. Select a failing cell and press Reduce to find the few lines that the crash needs. That takes one of those releases on your own machine."

finding generic-lambda.cc --symptom "compile:PLEASE submit a bug report" \
    --title "clang crashes when it offloads from a generic lambda" \
    --summary "With an offload target, clang 19 crashes on a target region in a lambda that has an auto parameter. For the host alone, it builds the program. No other release was tried with an offload target." \
    --workaround "Name the parameter's type." \
    --control "an int parameter in place of auto=generic-lambda-control.cc"
verdict legal "The region maps one local integer and reads another. A generic lambda is C++14, which is a base language of OpenMP 5.0."
cite "OpenMP 5.0 §1.7 p.33 l.1-6"

# These programs give wrong answers.

finding firstprivate-allocatable.f90 --symptom "wrong:a.1.=100 " \
    --title "gfortran lets a target region change a firstprivate allocatable" \
    --summary "With gfortran 11 and 12, a write to a firstprivate allocatable array reaches the original when the region runs on the host: a(1) is 100 afterwards, and should be 1." \
    --workaround "Give the array a fixed size." \
    --control "an array of fixed size=firstprivate-allocatable-control.f90"
verdict legal "The region gets a new array, initialised as by assignment. Nothing in the program may change the original."
cite "OpenMP 5.0 §2.19.4.4 p.287 l.11-14"
cite "OpenMP 5.0 §2.19.3 p.279 l.18-22"

finding firstprivate-component.f90 --symptom "wrong:cell=100 " \
    --title "gfortran shares the allocatable component of a firstprivate variable" \
    --summary "With gfortran 11 to 14, a write to the component reaches the original when the region runs on the host. gfortran 15 and 16 reject the clause as not yet supported."
verdict legal "The new variable is initialised as by intrinsic assignment, which gives it an allocatable component of its own."
cite "OpenMP 5.0 §2.19.4.4 p.287 l.11-14"
cite "OpenMP 5.0 §2.19.3 p.280 l.10-16"

finding lambda-map.cc --symptom "wrong:total=40 " \
    --title "g++ loses a write to a mapped variable that a lambda captures" \
    --summary "From g++ 14 on, a target region in a lambda does not update a variable that is captured by reference and mapped tofrom: total stays 40. g++ 11 to 13 give 42." \
    --workaround "Pass the variable to the lambda as a reference parameter." \
    --control "a reference parameter in place of the capture=lambda-map-control.cc"

finding lastprivate-conditional.c --symptom "wrong:last=-1 " \
    --title "clang loses the value of a conditional lastprivate" \
    --summary "With clang 17 and 19, the variable keeps its first value of -1, although three iterations assign to it. The last of them assigns 74. clang 22 gives 74 on the host, and was not tried with an offload target."
verdict legal "The original must get the value from the sequentially last iteration that assigns to it, which is iteration 74."
cite "OpenMP 5.0 §2.19.4.5 p.289 l.8-11"

# These programs give wrong answers that the specification may allow.

finding member-reduction.cc --symptom "wrong:sum=0 " \
    --title "g++ loses a reduction into a data member" \
    --summary "A data member stays 0 after a combined target construct has reduced into it. g++ 11 loses a reduction into a local variable too, so the control fails there." \
    --workaround "Reduce into a local variable, and add that to the member." \
    --control "a reduction into a local variable=member-reduction-control.cc"
verdict disputed "A member function may reduce into a data member. But it is unspecified whether an access through the implicit this pointer reaches the private copy or the original."
cite "OpenMP 5.0 §2.19.5.1 p.298 l.5-8"
cite "OpenMP 5.0 §2.19.3 p.279 l.23-24"

finding copy-constructor.cc --symptom "wrong:copied=0 " \
    --title "g++ calls no copy constructor for firstprivate on target" \
    --summary "The region's copy of the object lacks the mark that its copy constructor sets."
verdict unspecified "On a target construct, firstprivate need not call any copy constructor. The program relies on one call, so both answers are allowed."
cite "OpenMP 5.0 §2.19.4.4 p.287 l.7-8"
