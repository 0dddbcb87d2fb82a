#include "engine/team/server_schema.h"

namespace winnow {
namespace {

// Every workstation replays the log, so an entry that could take back another's call, settle a conflict or make no
// sense must not get in.
constexpr auto decisionRules = R"(
    CREATE FUNCTION check_decision() RETURNS trigger LANGUAGE plpgsql SET search_path = public, pg_temp AS $$
    DECLARE
        field_kind TEXT := (SELECT kind FROM fields WHERE name = new.field);
        chosen TEXT[] := string_to_array(new.choice, ';');
    BEGIN
        IF EXISTS (SELECT FROM decisions WHERE uuid = new.uuid) THEN
            RETURN new; -- It is being sent again, and will not be added.
        ELSIF new.saw IS NULL OR new.origin NOT IN ('hand', 'bulk', 'propagated', 'imported', 'undo')
            OR (new.origin = 'undo') <> (new.undoes IS NOT NULL) THEN
            RAISE 'That is not a decision of a team.';
        ELSIF NOT EXISTS (SELECT FROM documents WHERE number = new.document)
            AND NOT EXISTS (SELECT FROM purged WHERE number = new.document) THEN
            RAISE 'The server has no document number %.', new.document;
        ELSIF field_kind <> 'text' AND (NOT chosen <@ ARRAY(SELECT name FROM choices WHERE field = new.field)
            OR field_kind = 'single' AND cardinality(chosen) > 1) THEN
            RAISE 'That is not a choice of %.', new.field;
        ELSIF EXISTS (SELECT FROM decisions WHERE uuid IN (new.undoes, new.redoes)
            AND (reviewer, document, field) <> (new.reviewer, new.document, new.field)) THEN
            RAISE 'You can take back only your own decisions.';
        ELSIF new.origin = 'imported' AND my_rank() <> 'lead' THEN
            RAISE 'Only a lead can import coding.';
        ELSIF new.origin = 'hand' AND new.queue LIKE 'quality:%' AND my_rank() = 'reviewer' THEN
            RAISE 'Quality control is for the team''s leads and checkers.';
        END IF;
        RETURN new;
    END $$;
    CREATE TRIGGER check_decision BEFORE INSERT ON decisions FOR EACH ROW EXECUTE FUNCTION check_decision();
    -- So that nothing can name a decision before it is made.
    ALTER TABLE decisions ALTER CONSTRAINT decisions_undoes_fkey NOT DEFERRABLE,
        ALTER CONSTRAINT decisions_redoes_fkey NOT DEFERRABLE;

    CREATE FUNCTION check_unredacting() RETURNS trigger LANGUAGE plpgsql SET search_path = public, pg_temp AS $$ BEGIN
        IF my_rank() = 'reviewer'
            AND NOT EXISTS (SELECT FROM redactions WHERE id = new.redaction AND reviewer = session_user) THEN
            RAISE 'Only a lead or a checker can remove someone else''s redaction.';
        END IF;
        RETURN new;
    END $$;
    CREATE TRIGGER check_unredacting BEFORE INSERT ON removed_redactions FOR EACH ROW
        EXECUTE FUNCTION check_unredacting())";

// On a server the collection and the work product are one database, so a purge changes both at once.
constexpr auto purging = R"(
    CREATE FUNCTION tell_of_purge() RETURNS trigger LANGUAGE plpgsql SET search_path = public, pg_temp AS $$ BEGIN
        INSERT INTO purged_documents SELECT number FROM purged ON CONFLICT DO NOTHING;
        INSERT INTO events (time, reviewer, kind, detail) VALUES (new.time, new.reviewer, 'purge', new.detail);
        RETURN NULL;
    END $$;
    CREATE TRIGGER tell_of_purge AFTER INSERT ON purges FOR EACH ROW EXECUTE FUNCTION tell_of_purge())";

// The primary key is what keeps a family to one holder. The advisory lock only saves waiting for a rival to commit.
constexpr auto leasing = R"(
    CREATE TABLE leases (
        family BIGINT PRIMARY KEY,
        login TEXT NOT NULL REFERENCES members ON DELETE CASCADE,
        holder TEXT NOT NULL, -- one of that login's windows
        expires TIMESTAMPTZ NOT NULL);
    CREATE INDEX leases_by_holder ON leases (holder);

    CREATE FUNCTION lease(me TEXT, kept BIGINT[], wanted INTEGER[], most INTEGER, seconds INTEGER) RETURNS SETOF BIGINT
    LANGUAGE plpgsql SECURITY DEFINER SET search_path = public, pg_temp AS $$
    DECLARE
        until TIMESTAMPTZ := clock_timestamp() + least(seconds, 3600) * interval '1 second';
        held INTEGER;
        one INTEGER;
    BEGIN
        DELETE FROM leases WHERE (login, holder) = (session_user, me) AND family <> ALL (kept);
        UPDATE leases SET expires = until WHERE (login, holder) = (session_user, me);
        GET DIAGNOSTICS held = ROW_COUNT;
        FOR one IN SELECT family FROM unnest(wanted) WITH ORDINALITY AS asked (family, place)
            WHERE family NOT IN (SELECT family FROM leases WHERE expires > now()) ORDER BY place LOOP
            EXIT WHEN held >= least(most, 1000);
            CONTINUE WHEN NOT pg_try_advisory_xact_lock(1, one);
            INSERT INTO leases VALUES (one, session_user, me, until) ON CONFLICT (family)
                DO UPDATE SET login = session_user, holder = me, expires = until WHERE leases.expires <= now();
            held := held + FOUND::integer;
        END LOOP;
        RETURN QUERY SELECT family FROM leases WHERE (login, holder) = (session_user, me) ORDER BY family;
    END $$)";

} // namespace

void guardMatter(const Database& server)
{
    for (const char* sql : {decisionRules, purging, leasing})
        server.run(sql);
}

} // namespace winnow
