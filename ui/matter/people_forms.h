#pragma once

#include "engine/people/attorney_list.h"

class QWidget;

/// The People page's dialogs. If a callback throws, its dialog stays open and shows why.
namespace winnow::ui {

using PeopleMarksCallback = std::function<void(const PeopleMarks&)>;

/// "Attorney"
QString roleLabel(PrivilegeRole role);
/// "Confers privilege: our lawyers"
QString roleMeaning(PrivilegeRole role);

/// The answer has no subject.
void askDatedRole(QWidget* parent, const std::function<void(const RoleMark&)>& answered);
/// With only one person, it asks who the other is.
void askMerger(QWidget* parent, const std::shared_ptr<const People>& people, const std::vector<PersonNumber>& some,
               const PeopleMarksCallback& answered);
/// Throws InputError if the person has only one form.
void askSplit(QWidget* parent, const std::shared_ptr<const People>& people, PersonNumber person,
              const PeopleMarksCallback& answered);
void previewAttorneyList(QWidget* parent, const AttorneyList& list, const std::function<void()>& accepted);

} // namespace winnow::ui
