# One library per folder. Each uses only those above it in this list.
winnow_library(text Qt6::Core PRIVATE ICU::uc LibArchive::LibArchive LibXml2::LibXml2 PkgConfig::Uchardet
               PkgConfig::Xapian PkgConfig::XlsxWriter)
winnow_library(store winnow_text PRIVATE PkgConfig::Zstd PostgreSQL::PostgreSQL Qt6::Sql)
winnow_library(team winnow_store)
winnow_library(report winnow_text Qt6::Gui)
winnow_library(index winnow_store PRIVATE ICU::uc PkgConfig::Xapian)
winnow_library(intake winnow_store PRIVATE OpenSSL::Crypto)
# Only winnow-reader links this one, so no other program loads a parser.
winnow_library(formats winnow_intake PRIVATE
               LibArchive::LibArchive
               LibXml2::LibXml2
               OpenSSL::Crypto
               PkgConfig::GMime
               PkgConfig::Gsf
               PkgConfig::Lept
               PkgConfig::Poppler
               PkgConfig::Tesseract
               ZLIB::ZLIB
               PkgConfig::Pff)
winnow_library(search winnow_index)
winnow_library(learn winnow_index)
winnow_library(people winnow_index)
winnow_library(repetition winnow_people)
winnow_library(occurrence winnow_learn)
winnow_library(evaluation winnow_learn winnow_occurrence winnow_repetition)
winnow_library(expertise winnow_learn)
winnow_library(review winnow_learn)
winnow_library(terms winnow_learn winnow_search)
winnow_library(deliver winnow_intake winnow_repetition winnow_review Qt6::Gui)
winnow_library(workbench winnow_deliver
               winnow_evaluation winnow_expertise winnow_intake winnow_report winnow_review winnow_team winnow_terms)

target_link_libraries(winnow_workbench PRIVATE PkgConfig::XxHash)
set_target_properties(winnow_workbench PROPERTIES AUTOMOC ON)
file(GLOB_RECURSE sample CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/sample/*)
qt_add_resources(winnow_workbench sample PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${sample})
qt_add_resources(winnow_expertise starter PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources
                 FILES ${PROJECT_SOURCE_DIR}/resources/starter-practices.csv)
