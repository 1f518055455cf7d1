package dev.molt.internal.core.scene;

import dev.molt.internal.core.rewind.NotRewound;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Links an actor to the prefab that it comes from.
 *
 * @param root the id of the instance's root
 * @param prefab the version that the actor was last updated to; null if it is missing or not yet looked up
 * @param part the prefab's actor that this one was made from; null if the prefab is missing, or no longer has that
 *     actor
 * @param isPlaced false if a script instantiated the actor. It still gets the prefab's updates, but no scene stores it
 *     as an instance
 * @param attributes those of {@link ActorData#ATTRIBUTES} that the actor overrides
 * @param removed the scripts of the prefab's components that were removed from this actor
 * @param destroyed for an instance's root, the instance's deleted children that cannot be looked up because their
 *     prefab is missing. If the prefab exists, deleted children are found by comparing the instance with it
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
    /**
     * The attributes that an instance's root keeps as its own, even when its other overrides are reverted or applied.
     */
    public static final Set<String> OWN_AT_ROOT = Set.of("name", "position");

    /** Makes a link as it is read from a scene file, before its prefab is looked up. */
    public static PrefabLink stored(
            String prefabName, int root, ChildKey key, Set<String> attributes, Set<String> removed) {
        return new PrefabLink(prefabName, root, key, null, null, true, attributes, removed, List.of());
    }

    /** Makes the link for an actor that {@code world.instantiate} creates. */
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

    /** Returns a link to that part of that version of the prefab, with the same root and overrides as this one. */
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

    /**
     * Returns a copy of this link that points to the given version of the prefab, but to none of its actors. It is for
     * an instance's actor that this version no longer has, and that remains only as a placeholder for its overrides.
     */
    public PrefabLink lackingIn(Prefab version) {
        return new PrefabLink(prefabName, root, key, version, null, isPlaced, attributes, removed, destroyed);
    }

    /** Returns this link as a file stores it, with no prefab looked up. {@code children} are the deleted children. */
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
