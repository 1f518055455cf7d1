package dev.molt.internal.core.scene;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A scene's actors as plain data, in order. Ids are unique, and every parent is in the list. The JSON in it is shared,
 * and must not be modified.
 */
public record SceneData(List<ActorData> actors) {
    /** The newest version of the file format. A scene without instances is written as version 1. */
    public static final int FORMAT = 2;

    public static final SceneData EMPTY = new SceneData(List.of());

    public boolean hasInstances() {
        return actors.stream().anyMatch(actor -> actor.link() != null);
    }

    /** Returns the same actors without their prefab links, so that each is stored with all of its values. */
    public SceneData unlinked() {
        return new SceneData(actors.stream().map(ActorData::unlinked).toList());
    }

    /** The ids of that actor and of all under it. */
    public Set<Integer> subtree(int top) {
        Map<Integer, List<ActorData>> children = actors.stream().collect(Collectors.groupingBy(ActorData::parent));
        List<Integer> found = new ArrayList<>(List.of(top));
        for (int i = 0; i < found.size(); i++) {
            children.getOrDefault(found.get(i), List.of()).forEach(child -> found.add(child.id()));
        }
        return new HashSet<>(found);
    }

    /**
     * Maps each actor id of this scene to the same actor in another version of the scene. Most actors are matched by
     * id. A prefab instance's child has no stable id unless the file lists it, so it is matched by the id of the
     * instance's root and the name in its {@link ChildKey}.
     */
    public Map<Integer, ActorData> counterpartsIn(SceneData other) {
        Map<Object, ActorData> known = new HashMap<>();
        other.actors.forEach(actor -> known.put(identityOf(actor), actor));
        Map<Integer, ActorData> pairs = new HashMap<>();
        for (ActorData actor : actors) {
            ActorData counterpart = known.get(identityOf(actor));
            if (counterpart != null) {
                pairs.put(actor.id(), counterpart);
            }
        }
        return pairs;
    }

    private static Object identityOf(ActorData actor) {
        PrefabLink link = actor.link();
        return link == null || link.isRoot()
                ? actor.id()
                : List.of(link.root(), link.key().name());
    }
}
