#pragma once

#include "ui/review/viewer.h"

namespace winnow::ui {

/// Selects a passage of the viewer's document by keyboard: Up and Down go by sentences, the subject first, and with
/// Shift take in more or less. Left and Right work as in any text. Viewer::passages() gives the result.
class PassagePicker : public QObject {
    Q_OBJECT

public:
    explicit PassagePicker(Viewer& viewer);

    /// Takes the focus, and selects the first sentence in view unless something is selected.
    void begin();
    bool isPicking() const { return m_viewer.textInteractionFlags().testFlag(Qt::TextSelectableByKeyboard); }
    /// Drops the selection, however it was made, and gives the focus back.
    void end();

Q_SIGNALS:
    void changed();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void step(int by, bool extends);

    Viewer& m_viewer;
    std::vector<TextRange> m_sentences;
};

} // namespace winnow::ui
