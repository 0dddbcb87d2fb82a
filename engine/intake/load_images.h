#pragma once

#include "engine/intake/load_file.h"

namespace winnow {

/// Gives the rows of `files` their pages from the OPT files `opticons`, and from any that lies beside a file and
/// names its rows. The documents of `opticons` that no row stands for are appended as load files of their own.
/// `folder` is LoadOptions::folder. Throws InputError if an OPT is malformed.
void addPageImages(std::vector<LoadFile>& files, const QStringList& opticons, const QString& folder);

} // namespace winnow
