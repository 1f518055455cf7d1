package dev.molt.internal.scene;

import java.util.List;

/** One actor as plain data. */
public record ActorData(int id, String name, int parent, Placement placement, List<ComponentData> components) {
    public static final int NO_PARENT = -1;

    /** Where an actor stands, relative to its parent. */
    public record Placement(float x, float y, float rotation, float scaleX, float scaleY, int layer) {}

    public ActorData withComponents(List<ComponentData> others) {
        return new ActorData(id, name, parent, placement, others);
    }
}
