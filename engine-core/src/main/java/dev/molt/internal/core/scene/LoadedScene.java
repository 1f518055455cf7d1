package dev.molt.internal.core.scene;

import dev.molt.internal.core.rewind.NotRewound;
import java.util.Optional;

/** A scene that play has loaded. Its actors got ids in their order, from {@code firstId} on. */
@NotRewound
public record LoadedScene(String name, SceneFile file, SceneData data, int firstId) {
    /** The scene's actor that the live one with this id was made from. */
    public Optional<ActorData> originOf(int id) {
        return id >= firstId && id - firstId < data.actors().size()
                ? Optional.of(data.actors().get(id - firstId))
                : Optional.empty();
    }
}
