#pragma once

#include <string>

namespace noughts {

/// Changes a Java class file so that it draws on chance and the clock by way of Chance.java.
/// Returns false if it may also draw in a way that is not watched then, or could not be read.
bool watch_java_class(std::string& bytes);

}  // namespace noughts
