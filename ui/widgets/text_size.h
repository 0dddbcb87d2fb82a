#pragma once

/// How large text is. Both sizes are the user's, and are kept between runs.
namespace winnow::ui {

/// What a document's text is multiplied by, on top of the window's.
double documentTextScale();
/// By so many steps, within limits; 0 returns to the standard size.
void stepDocumentText(int steps);

/// What all the window's text is multiplied by.
double windowTextScale();
/// Applies to the widgets that there are, and to those to come.
void setWindowTextScale(double scale);

} // namespace winnow::ui
