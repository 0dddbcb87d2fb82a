#pragma once

#include "engine/intake/rendition.h"

#include <QTextEdit>

namespace winnow::ui {

/// Mail or a web page as its author formatted it, on white, which is what its colours were chosen for. It shows only
/// the rendition's own pictures, whatever the markup names, and follows no link.
class FormattedView : public QTextEdit {
    Q_OBJECT

public:
    FormattedView();

    void display(const Rendition& rendition);
    QVariant loadResource(int type, const QUrl& name) override;

private:
    QList<RawPicture> m_pictures;
};

} // namespace winnow::ui
