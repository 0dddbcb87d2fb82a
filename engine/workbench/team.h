#pragma once

#include "engine/store/server.h"
#include "engine/text/progress.h"

namespace winnow {

// A `place` is a matter's folder or a firm's directory: the two are shared in the same way.

/// The file that lists the members: a matter's work product, or the directory itself. Throws InputError.
Database openShared(const QString& place);

/// Puts what is at `place` on a server, and makes it the lead's copy. A seed of drop-in documents loses their text: the
/// documents of this matter that are most like them stand in.
void publish(const QString& place, const ServerAddress& address, const Monitor& monitor = {});

/// Makes a workstation's copy at a new `place`. A matter is then indexed. If it is cut short, nothing is at `place`.
void joinTeam(const ServerAddress& address, const QString& place, const Monitor& monitor = {});

/// Writes all that the server holds of the copy at `place` to a new local matter or directory.
void bringBack(const QString& place, const QString& destination, const Monitor& monitor = {});

/// Removes a workstation's copy. Throws InputError if it has decisions that cannot be sent, unless `losesUnsent`.
void leaveTeam(const QString& place, bool losesUnsent = false);

/// Sends a copy's decisions, and takes in all that has changed on its server. Throws ServerUnreachable.
void synchronize(const QString& place, const Monitor& monitor = {});

/// Takes in later imports, retries and purges, unless something else is writing the collection.
void refreshCollection(const QString& folder, const Monitor& monitor = {});

/// Whether a file system of this type, as the system names it, is on another computer.
bool isNetworkFileSystem(const QByteArray& type);
/// What to tell whoever opens a matter in this folder; empty if it is on this computer's own disk.
QString networkFolderWarning(const QString& folder);

} // namespace winnow
