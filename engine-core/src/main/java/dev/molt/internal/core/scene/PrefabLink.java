package dev.molt.internal.core.scene;

import dev.molt.internal.core.rewind.NotRewound;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Ties an actor to the prefab that it comes from.
 *
 * @param root the id of the instance's root
 * @param prefab the version that the actor was last brought up to; null while there is none
 * @param part null for a placeholder: the prefab is missing, or lacks this actor
 * @param isPlaced false for what a script has instantiated. That follows its prefab too, but no scene stores it as an instance
 * @param attributes the overridden ones of {@link ActorData#ATTRIBUTES}
 * @param removed the scripts of the prefab's components that this actor has dropped
 * @param destroyed for a root, the children that its instance has dropped and that lie in a missing prefab. The others are the parts that have no actor
 */
@NotRewound
public record PrefabLink(
        String prefabName,
        int root,
        ChildKey key,
        @Nullable Prefab prefab,
        Prefab.@Nullable Part part,
        boolean isPlaced,
        Set<String> attributes,
        Set<String> removed,
        List<ChildKey> destroyed) {

    /** As a file gives it, before the prefab is looked at. */
    public static PrefabLink stored(
            String prefabName, int root, ChildKey key, Set<String> attributes, Set<String> removed) {
        return new PrefabLink(prefabName, root, key, null, null, true, attributes, removed, List.of());
    }

    /** For an actor of {@code world.instantiate}. */
    public static PrefabLink instantiated(Prefab prefab, int root, Prefab.Part part) {
        return new PrefabLink(
                prefab.name(),
                root,
                part.key(),
                prefab,
                part.isMissing() ? null : part,
                false,
                Set.of(),
                Set.of(),
                List.of());
    }

    public boolean isRoot() {
        return key.equals(ChildKey.ROOT);
    }

    public boolean isResolved() {
        return part != null;
    }

    /** The link of the same instance's actor for that part, with these overrides. */
    public PrefabLink to(Prefab version, Prefab.Part next) {
        return new PrefabLink(
                prefabName,
                root,
                next.key(),
                version,
                next.isMissing() ? null : next,
                isPlaced,
                attributes,
                removed,
                List.of());
    }

    /** The link of a placeholder for an actor that this version of the prefab lacks. */
    public PrefabLink lackingIn(Prefab version) {
        return new PrefabLink(prefabName, root, key, version, null, isPlaced, attributes, removed, destroyed);
    }

    /** The link as a file holds it. */
    public PrefabLink asStored(List<ChildKey> children) {
        return new PrefabLink(prefabName, root, key, null, null, isPlaced, attributes, removed, children);
    }

    public PrefabLink withDestroyed(List<ChildKey> children) {
        return new PrefabLink(prefabName, root, key, prefab, part, isPlaced, attributes, removed, children);
    }

    public PrefabLink withRoot(int id) {
        return new PrefabLink(prefabName, id, key, prefab, part, isPlaced, attributes, removed, destroyed);
    }

    public PrefabLink withOverrides(Set<String> otherAttributes, Set<String> otherRemoved) {
        return new PrefabLink(prefabName, root, key, prefab, part, isPlaced, otherAttributes, otherRemoved, destroyed);
    }
}
