package dev.molt.internal.core.scene;

import dev.molt.internal.core.rewind.NotRewound;
import java.util.Optional;

/** A scene that a script has loaded during play. Its live actors have consecutive ids, starting at {@code firstId}. */
@NotRewound
public record LoadedScene(String name, SceneFile file, SceneData data, int firstId) {
    /** The scene's actor that the live one with this id was made from. */
    public Optional<ActorData> originOf(int id) {
        return id >= firstId && id - firstId < data.actors().size()
                ? Optional.of(data.actors().get(id - firstId))
                : Optional.empty();
    }
}
