package dev.molt.internal.core.prefab;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.scene.ActorData;
import dev.molt.internal.core.scene.ChildKey;
import dev.molt.internal.core.scene.ComponentData;
import dev.molt.internal.core.scene.Overrides;
import dev.molt.internal.core.scene.Prefab;
import dev.molt.internal.core.scene.PrefabLink;
import dev.molt.internal.core.scene.SceneData;
import dev.molt.internal.core.scene.StoredForm;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.PrimitiveIterator;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Expands a scene's {@link StoredForm} into complete actors, by filling in each instance from its prefab. An instance's
 * children are listed directly after its root.
 */
final class Expansion {
    private final SceneData stored;
    private final Function<String, @Nullable Prefab> prefabs;
    private final StoredNames names;
    private final IntUnaryOperator newId;
    private final List<ActorData> result = new ArrayList<>();
    private final Map<Integer, String> problems = new HashMap<>();
    private final Map<Prefab.Part, List<ComponentData>> inherited = new HashMap<>();
    private @Nullable Set<Integer> listedChildren;

    /**
     * @param prefabs looks a prefab up by name, and gives null if it is missing or broken
     * @param newId gives an unused id for a child that the file does not list. Its argument is the preferred id
     */
    Expansion(SceneData stored, Function<String, @Nullable Prefab> prefabs, StoredNames names, IntUnaryOperator newId) {
        this.stored = stored;
        this.prefabs = prefabs;
        this.names = names;
        this.newId = newId;
    }

    /**
     * Returns a generator of actor ids that {@code stored} does not use. Given a preferred id, it returns that if it is
     * free, and otherwise one above the scene's highest. As a result, the children of a prefab instance whose root has
     * the id 10 usually get 11, 12 and so on, as they did when the instance was placed.
     */
    static IntUnaryOperator idsBeside(SceneData stored) {
        Set<Integer> used = stored.actors().stream().map(ActorData::id).collect(Collectors.toCollection(HashSet::new));
        PrimitiveIterator.OfInt above = IntStream.iterate(
                        used.stream().max(Integer::compare).orElse(0) + 1, id -> id + 1)
                .iterator();
        return wanted -> {
            int id = wanted;
            while (!used.add(id)) {
                id = above.nextInt();
            }
            return id;
        };
    }

    SceneData run() {
        Map<Integer, List<ActorData>> children = stored.actors().stream()
                .filter(actor -> actor.link() != null && !linkOf(actor).isRoot())
                .collect(Collectors.groupingBy(ActorData::parent));
        for (ActorData actor : stored.actors()) {
            PrefabLink link = actor.link();
            if (link == null) {
                result.add(actor);
            } else if (link.isRoot()) {
                List<ActorData> listed = new ArrayList<>(List.of(actor));
                listed.addAll(children.getOrDefault(actor.id(), List.of()));
                Prefab prefab = prefabs.apply(link.prefabName());
                if (prefab == null) {
                    result.addAll(listed);
                } else {
                    addInstance(prefab, listed);
                }
            }
        }
        return new SceneData(result);
    }

    /**
     * Returns the error messages from expanding the scene in {@link #run}. Each is keyed by the id that the actor
     * concerned has in the stored scene.
     */
    Map<Integer, String> problems() {
        return problems;
    }

    private void addInstance(Prefab prefab, List<ActorData> listed) {
        ActorData root = listed.get(0);
        List<ChildKey> keys = new ArrayList<>(linkOf(root).destroyed().size() + listed.size());
        listed.forEach(actor -> keys.add(linkOf(actor).key()));
        keys.addAll(linkOf(root).destroyed());
        Map<ChildKey, Prefab.Part> matches = prefab.match(keys, (key, part) -> (int) listed.stream()
                .filter(actor -> linkOf(actor).key().equals(key))
                .flatMap(actor -> actor.components().stream())
                .filter(component -> names.componentOf(part.data(), component.script()) != null)
                .count());
        Map<Prefab.Part, ActorData> entries = new HashMap<>();
        listed.forEach(actor -> entries.put(matches.get(linkOf(actor).key()), actor));

        List<Prefab.Part> parts = survivors(prefab, linkOf(root), matches, entries.keySet());
        Map<Integer, Integer> ids = new HashMap<>();
        for (Prefab.Part part : parts) {
            ActorData entry = entries.get(part);
            ids.put(part.data().id(), entry != null ? entry.id() : newId.applyAsInt(root.id() + ids.size()));
        }
        int rootIndex = result.size();
        for (Prefab.Part part : parts) {
            result.add(actorFor(prefab, part, entries.get(part), root, id -> ids.getOrDefault(id, -1)));
        }
        if (!linkOf(root).destroyed().isEmpty() && prefab.placed().stream().anyMatch(Prefab.Part::isMissing)) {
            List<ChildKey> unseen = linkOf(root).destroyed().stream()
                    .filter(key -> !matches.containsKey(key))
                    .toList();
            result.set(
                    rootIndex,
                    result.get(rootIndex).withLink(linkOf(result.get(rootIndex)).withDestroyed(unseen)));
        }
        for (ActorData actor : listed) {
            Prefab.Part part = matches.get(linkOf(actor).key());
            if (part == null || !ids.containsKey(part.data().id())) {
                addPlaceholder(prefab, actor);
            }
        }
    }

    /**
     * Returns the prefab's actors that this instance still has, leaving out those that the scene marks as destroyed,
     * and their descendants. {@code listed} holds the actors for which the scene has an entry of their own, and for
     * these a mark is ignored.
     */
    private static List<Prefab.Part> survivors(
            Prefab prefab, PrefabLink root, Map<ChildKey, Prefab.Part> matches, Set<Prefab.Part> listed) {
        if (root.destroyed().isEmpty()) {
            return prefab.placed();
        }
        Set<Integer> gone = new HashSet<>();
        root.destroyed().stream()
                .map(matches::get)
                .filter(part -> part != null && !listed.contains(part))
                .forEach(part -> gone.addAll(prefab.scene().subtree(part.data().id())));
        return prefab.placed().stream()
                .filter(part -> !gone.contains(part.data().id()))
                .toList();
    }

    private ActorData actorFor(
            Prefab prefab, Prefab.Part part, @Nullable ActorData entry, ActorData root, IntUnaryOperator ids) {
        PrefabLink link = entry == null ? linkOf(root).withOverrides(Set.of(), Set.of()) : names.today(linkOf(entry));
        List<ComponentData> listed = entry == null ? List.of() : entry.components();
        ActorData base = part.data();
        ActorData actor = new ActorData(
                ids.applyAsInt(base.id()),
                base.name(),
                part.key().equals(ChildKey.ROOT) ? root.parent() : ids.applyAsInt(base.parent()),
                base.placement(),
                part.isMissing() ? listed : components(part, listed, link.removed(), ids),
                link.to(prefab, part));
        return entry == null ? actor : actor.withAttributes(entry, link.attributes());
    }

    private List<ComponentData> components(
            Prefab.Part part, List<ComponentData> listed, Set<String> removed, IntUnaryOperator ids) {
        List<ComponentData> components = new ArrayList<>();
        for (ComponentData base : inherited.computeIfAbsent(part, this::inheritedFrom)) {
            if (removed.isEmpty() || removed.stream().noneMatch(script -> names.isSameScript(script, base.script()))) {
                components.add(names.withIds(base, ids));
            }
        }
        int fromPrefab = components.size();
        for (ComponentData entry : listed) {
            int at = 0;
            while (at < fromPrefab && !names.isSameScript(components.get(at).script(), entry.script())) {
                at++;
            }
            if (at < fromPrefab) {
                components.set(at, overridden(components.get(at), names.today(entry)));
            } else {
                components.add(entry.withOverrides(null));
            }
        }
        return components;
    }

    private List<ComponentData> inheritedFrom(Prefab.Part part) {
        return part.data().components().stream()
                .map(component -> names.today(component).withOverrides(Overrides.NONE))
                .toList();
    }

    private static ComponentData overridden(ComponentData base, ComponentData entry) {
        Overrides overrides = requireNonNull(entry.overrides());
        ObjectNode values = Json.object().<ObjectNode>setAll(base.values()).setAll(entry.values());
        return ComponentData.stored(base.script(), (overrides.enabled() ? entry : base).enabled(), values)
                .withOverrides(overrides);
    }

    /** Adds a placeholder for a child that the prefab no longer has, if the scene overrides it or refers to it. */
    private void addPlaceholder(Prefab prefab, ActorData child) {
        if (listedChildren == null) {
            listedChildren = StoredForm.listedChildren(stored);
        }
        if (listedChildren.contains(child.id())) {
            result.add(child.withLink(linkOf(child).lackingIn(prefab)));
            problems.put(
                    child.id(),
                    prefab.file().source().name() + " has no child '"
                            + linkOf(child).key().name()
                            + "', so an empty actor stands in for it. Put the child back, or 'destroy #" + child.id()
                            + "'.");
        }
    }

    private static PrefabLink linkOf(ActorData actor) {
        return requireNonNull(actor.link());
    }
}
