#pragma once

#include <QString>

/// The index states a part of a finding's right output, and its case has a pattern for the same. They may disagree.
namespace faultline::offtarget {

/// Returns true if the pattern asks for some output, and finds it in this text.
bool isFoundBy(const QString& expected, const QString& pattern);

/// Returns true if the two give the same thing different values, as `lp= 200` and `out:lp= 128` do. Two texts that
/// only quote different parts of one output do not contradict each other.
bool contradicts(const QString& expected, const QString& pattern);

} // namespace faultline::offtarget
