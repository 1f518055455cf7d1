package dev.molt.internal.control.command;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.report.Wording;
import dev.molt.internal.core.session.PlayState;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;

/**
 * The state of the engine at one moment, which {@code status} prints and the windows show.
 *
 * @param dirty whether any scene has unsaved edits
 * @param saveWaits whether a saved code change is waiting for a rerun or a new play. A change that needs a restart of
 *     Molt itself does not count, and appears only in {@code errors}
 * @param setUpEdited whether set-up code was edited after it had run
 * @param outdatedScripts the scripts whose instances ran the old version of edited set-up code
 * @param rerunTarget the frame at which the rerun in progress will end, if there is one
 */
public record EngineStatus(
        PlayState state,
        long frame,
        int actors,
        boolean dirty,
        String scene,
        List<String> errors,
        List<String> suspended,
        boolean saveWaits,
        boolean setUpEdited,
        List<String> outdatedScripts,
        OptionalLong rerunTarget) {

    Reply reply() {
        ObjectNode result = Json.object()
                .put("state", state.toString())
                .put("frame", frame)
                .put("actors", actors)
                .put("dirty", dirty)
                .put("scene", scene);
        result.set("errors", Json.strings(errors));
        result.set("suspended", Json.strings(suspended));
        ObjectNode rerun = result.putObject("rerun")
                .put("saveWaits", saveWaits)
                .put("setUpEdited", setUpEdited)
                .putNull("target");
        rerunTarget.ifPresent(frames -> rerun.put("target", frames));
        rerun.set("scripts", Json.strings(outdatedScripts));
        List<String> lines = new ArrayList<>(List.of(
                state + ", frame " + frame + ", " + Wording.count(actors, "actor") + (dirty ? ", unsaved edits" : "")));
        rerunTarget.ifPresent(frames -> lines.add("rerunning, up to frame " + frames));
        errors.forEach(error -> lines.add("error: " + error));
        suspended.forEach(each -> lines.add("suspended: " + each));
        return Reply.lines(result, lines, "");
    }
}
