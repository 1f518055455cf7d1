package dev.molt.internal.core.scene;

import java.util.List;

/** Actors as plain data, in order. Ids are unique, and every parent is among them. Nobody changes its JSON. */
public record SceneData(List<ActorData> actors) {
    /** The version of the file format that this release writes. */
    public static final int FORMAT = 1;

    public static final SceneData EMPTY = new SceneData(List.of());
}
