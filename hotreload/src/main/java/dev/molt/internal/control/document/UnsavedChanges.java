package dev.molt.internal.control.document;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.scene.SceneJson;
import dev.molt.internal.edit.ActorChange;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Tracks whether the scene differs from its file. Each edited actor is compared with its saved state, so changing a
 * value back makes the scene clean again.
 */
final class UnsavedChanges {
    private final Map<Integer, JsonNode> asSaved = new HashMap<>();
    private final Set<Integer> differing = new HashSet<>();
    private boolean wholly;

    boolean any() {
        return wholly || !differing.isEmpty();
    }

    void note(List<ActorChange> changes) {
        for (ActorChange change : changes) {
            if (Json.same(
                    asSaved.computeIfAbsent(change.id(), id -> inFile(change.before())), inFile(change.after()))) {
                differing.remove(change.id());
            } else {
                differing.add(change.id());
            }
        }
    }

    /**
     * Marks the whole scene as unsaved, until {@link #clear}. Call it when the open scene was not read from its file,
     * as after recovering an autosave.
     */
    void noteEverything() {
        wholly = true;
    }

    void clear() {
        asSaved.clear();
        differing.clear();
        wholly = false;
    }

    private static JsonNode inFile(ActorChange.@Nullable ActorState state) {
        return state == null ? NullNode.getInstance() : SceneJson.of(state.data());
    }
}
