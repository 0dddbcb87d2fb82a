#pragma once

#include "engine/formats/mapi.h"

namespace winnow {

/// A sender or recipient. Either part may be empty.
struct MapiPerson {
    QString name;
    QString address;  ///< On the Internet.
    QString x500Path; ///< What Exchange knows them by, in lower case.
};

/// Internet addresses by X.500 path.
using ExchangeAddresses = QHash<QString, QString>;

struct MapiPeople {
    MapiPerson from;
    MapiPerson sender; ///< Who sent it on their behalf, or the same person.
    QList<MapiPerson> to;
    QList<MapiPerson> cc;
    QList<MapiPerson> bcc;
};

/// Someone whom neither the item nor `known` gives an address has a name, from their X.500 path if need be.
MapiPeople peopleOfItem(const MapiItem& item, const ExchangeAddresses& known);

/// Adds the paths and addresses that the item, or one embedded in it, gives together.
void learnAddresses(const MapiItem& item, ExchangeAddresses& known);

/// Whether anyone in the item, or in one embedded in it, has a path that `known` lacks.
bool lacksAddresses(const MapiItem& item, const ExchangeAddresses& known);

/// The person in a one-off entry id, as a distribution list holds its members; nobody if it is of another kind.
MapiPerson personOfEntryId(const QByteArray& entry, const QByteArray& charset);

/// The headers with which the item arrived, if it came by Internet mail: names and values, still folded and encoded.
QList<Property> transportHeadersOf(const MapiItem& item);

} // namespace winnow
