#pragma once

#include <QByteArray>

namespace winnow {

struct ExpandedRtf {
    QByteArray rtf;
    bool whole = false; ///< Otherwise `rtf` is as much as could be had.
};

/// Expands the form in which Outlook keeps a rich-text body ([MS-OXRTFCP]).
ExpandedRtf expandRtf(QByteArrayView compressed);

} // namespace winnow
