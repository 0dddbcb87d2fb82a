#pragma once

#include "engine/expertise/import.h"
#include "tests/support/scratch.h"

/// A fictional firm, and a directory to hold it.
namespace winnow::test {

inline const QByteArray attorneysCsv = R"(id,name,email,office,languages,practices,bio
A1,Zoë Marsh,zm@firm.example,Zürich,German;French,Patents,"Zoë drafts patent applications for inventors of pumps and valves and defends infringement claims. She sails."
A2,Omar Quill,,Houston,,Litigation,"Omar handles litigation over warranties. He takes depositions and tries cases in Houston."
A3,Ida Fenn,,Houston,French,Real Estate,"Ida negotiates warehouse leases for tenants and landlords, including rent and roof repairs."
A4,Sam Reed,,Houston,,Litigation,"Sam leads litigation and appeals, and answers subpoenas for privileged and confidential records."
A5,Sam Reed,,Dallas,,Tax,"Sam advises on tax audits, depreciation and research credits."
A6,Lena Holt,,Dallas,,,"Lena reviews leases and rent escalation for tenants."
)";
inline const QByteArray mattersCsv = R"(id,title,narrative,practices,attorneys,industry,publishable
M1,Project Kestrel,Obtained a patent on a valve for its inventor.,patents,zoe marsh,Machinery,
M2,Oven trial,Won a warranty trial over faulty ovens after forty depositions.,Litigation,A2;A4,Machinery,yes
M3,Depot renewal,Renewed a warehouse lease and made the landlord repair the roof.,,A3,Shipping,yes
M4,,Settled a tax audit of research credits.,Tax,A5,,no
M5,,Recovered demurrage on a grain charter under clause 11.,,A4,Shipping,no
)";
inline const QByteArray practicesCsv = R"(practice,group,description
Patents,Business,"Patent applications, infringement and licensing."
Litigation,,Lawsuits from complaint to appeal.
Real Estate,Business,"Leases, easements and land."
Tax,Business,Tax planning and audits.
)";

struct FirmScratch : Scratch {
    QString directory() const { return path("firm.db"); }

    /// Imports each table that is not empty.
    FirmImport load(const QByteArray& attorneys, const QByteArray& matters = {}, const QByteArray& practices = {},
                    const QString& suffix = ".csv") const
    {
        QList<FirmTable> files;
        for (int kind = 0; const QByteArray& content : {attorneys, matters, practices}) {
            if (!content.isEmpty())
                files << readFirmTable(FirmTableKind(kind), write(nameOf(FirmTableKind(kind)) + suffix, content));
            ++kind;
        }
        return importFirm(directory(), files);
    }
};

} // namespace winnow::test
