package dev.molt.internal.core.scene;

import java.util.List;
import java.util.stream.IntStream;

/** One actor as plain data. */
public record ActorData(int id, String name, int parent, Placement placement, List<ComponentData> components) {
    public static final int NO_PARENT = -1;

    /** Where an actor stands, relative to its parent. */
    public record Placement(float x, float y, float rotation, float scaleX, float scaleY, int layer) {}

    /** Whether both say the same of the actor itself. */
    public boolean sameAs(ActorData other) {
        return name.equals(other.name)
                && parent == other.parent
                && placement.equals(other.placement)
                && components.size() == other.components.size()
                && IntStream.range(0, components.size())
                        .allMatch(i -> components.get(i).sameAs(other.components.get(i)));
    }

    public ActorData withComponents(List<ComponentData> others) {
        return new ActorData(id, name, parent, placement, others);
    }
}
