package dev.molt.internal.core.scene;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One actor as plain data.
 *
 * @param link null unless it is part of a prefab's instance
 */
public record ActorData(
        int id,
        String name,
        int parent,
        Placement placement,
        List<ComponentData> components,
        @Nullable PrefabLink link) {
    public static final int NO_PARENT = -1;

    /** The actor's own values that a prefab instance can override, in the order in which a file lists them. */
    public static final List<String> ATTRIBUTES = List.of("name", "position", "rotation", "scale", "layer");

    /** Where an actor stands, relative to its parent. */
    public record Placement(float x, float y, float rotation, float scaleX, float scaleY, int layer) {
        public static final Placement ORIGIN = new Placement(0, 0, 0, 1, 1, 0);

        public Placement at(float newX, float newY) {
            return new Placement(newX, newY, rotation, scaleX, scaleY, layer);
        }
    }

    /** Whether both actors have the same name, parent, placement, prefab link and components. Ids are not compared. */
    public boolean sameAs(ActorData other) {
        return name.equals(other.name)
                && parent == other.parent
                && placement.equals(other.placement)
                && Objects.equals(link, other.link)
                && components.size() == other.components.size()
                && IntStream.range(0, components.size())
                        .allMatch(i -> components.get(i).sameAs(other.components.get(i)));
    }

    /** Whether it stands in for a part of a prefab that is missing, and so only holds the overrides. */
    public boolean isPlaceholder() {
        return link != null && !link.isResolved();
    }

    public ActorData withComponents(List<ComponentData> others) {
        return new ActorData(id, name, parent, placement, others, link);
    }

    public ActorData withLink(@Nullable PrefabLink other) {
        return new ActorData(id, name, parent, placement, components, other);
    }

    public ActorData withParent(int other) {
        return new ActorData(id, name, other, placement, components, link);
    }

    public ActorData withPlacement(Placement other) {
        return new ActorData(id, name, parent, other, components, link);
    }

    /** The same actor with no tie to a prefab. A placeholder loses its overrides, which are not whole components. */
    public ActorData unlinked() {
        return link == null
                ? this
                : withLink(null)
                        .withComponents(components.stream()
                                .filter(component -> !isPlaceholder())
                                .map(component -> component.withOverrides(null))
                                .toList());
    }

    /**
     * Returns a copy of this actor in which the {@code chosen} {@link #ATTRIBUTES}, such as "position", have the other
     * actor's values.
     */
    public ActorData withAttributes(ActorData other, Set<String> chosen) {
        Function<String, Placement> source = attribute -> chosen.contains(attribute) ? other.placement : placement;
        return chosen.isEmpty()
                ? this
                : new ActorData(
                        id,
                        chosen.contains("name") ? other.name : name,
                        parent,
                        new Placement(
                                source.apply("position").x,
                                source.apply("position").y,
                                source.apply("rotation").rotation,
                                source.apply("scale").scaleX,
                                source.apply("scale").scaleY,
                                source.apply("layer").layer),
                        components,
                        link);
    }

    /** Those of the {@link #ATTRIBUTES} in which the other actor differs. */
    public Set<String> differingAttributes(ActorData other) {
        return ATTRIBUTES.stream()
                .filter(attribute -> {
                    ActorData mixed = withAttributes(other, Set.of(attribute));
                    return !mixed.name.equals(name) || !mixed.placement.equals(placement);
                })
                .collect(Collectors.toSet());
    }
}
