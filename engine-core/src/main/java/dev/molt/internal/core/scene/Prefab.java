package dev.molt.internal.core.scene;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.rewind.NotRewound;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToIntBiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One version of a scene that is used as a prefab, with its nested instances expanded. When the file changes, a new
 * {@code Prefab} is made.
 */
@NotRewound
public final class Prefab {
    /** One of the prefab's actors. Two are equal only if they are the same object. */
    public static final class Part {
        private final ChildKey key;
        private final ActorData data;

        private Part(ChildKey key, ActorData data) {
            this.key = key;
            this.data = data;
        }

        public ChildKey key() {
            return key;
        }

        /** Returns the actor's data. The ids in it are those of the prefab's file, not of the world. */
        public ActorData data() {
            return data;
        }

        /** Whether this actor is only a placeholder, because it comes from a nested prefab that is missing. */
        public boolean isMissing() {
            return data.isPlaceholder();
        }
    }

    private final String name;
    private final SceneFile file;
    private final SceneData scene;
    private final List<Part> parts = new ArrayList<>();
    private final List<Part> placed = new ArrayList<>();
    private final Map<Integer, Part> byId = new HashMap<>();
    private final Map<String, Part> byName = new HashMap<>();
    private final Map<String, Part> bySource = new HashMap<>();
    /**
     * The prefab's actors, by the {@link ChildKey#source} that they had before the file gave them ids. A hand-written
     * prefab may lack ids until its first save. Scenes that were saved before then identify its actors by name instead.
     */
    private final Map<String, Part> byEarlierSource = new HashMap<>();

    private final Map<String, Integer> nameCounts = new HashMap<>();

    public Prefab(String name, SceneFile file, SceneData scene) {
        this.name = name;
        this.file = file;
        this.scene = scene;
        ActorData root = scene.actors().stream()
                .filter(actor -> actor.parent() == ActorData.NO_PARENT)
                .findFirst()
                .orElse(null);
        if (root != null) {
            enterParts(root.id());
            enterPlaced(root.id());
        }
    }

    public String name() {
        return name;
    }

    public SceneFile file() {
        return file;
    }

    public SceneData scene() {
        return scene;
    }

    /** Every actor, in the scene's order. A script's {@code instantiate} makes them all. */
    public List<Part> parts() {
        return parts;
    }

    /**
     * Returns the actors that an instance has when it is placed in a scene: the prefab's first top-level actor, and
     * then that actor's descendants in order. Any other top-level actors are left out.
     */
    public List<Part> placed() {
        return placed;
    }

    public @Nullable Part withId(int id) {
        return byId.get(id);
    }

    /** As {@link #match(Collection, ToIntBiFunction)}, but by name and id alone, without a similarity score. */
    public Map<ChildKey, Part> match(Collection<ChildKey> keys) {
        return match(keys, (key, part) -> 0);
    }

    /**
     * Finds the actor of this prefab version that each key refers to. A {@link ChildKey} is the name and id by which an
     * instance remembers one of the prefab's actors. A key without a match is left out, and no actor is matched twice.
     *
     * @param likeness scores how similar one of the prefab's actors is to the instance's actor with that key. It
     *     decides when the key's name and id lead to different actors
     */
    public Map<ChildKey, Part> match(Collection<ChildKey> keys, ToIntBiFunction<ChildKey, Part> likeness) {
        List<Function<ChildKey, @Nullable Part>> ways = List.of(
                key -> byName.get(key.name()) == bySource.get(key.source()) ? byName.get(key.name()) : null,
                key -> wasRenamed(key, keys, likeness) ? bySource.get(key.source()) : null,
                key -> nameCounts.containsKey(key.name()) ? byName.get(key.name()) : null,
                key -> bySource.get(key.source()),
                key -> byEarlierSource.get(key.source()));
        Map<ChildKey, Part> matches = new HashMap<>();
        Set<Part> taken = new HashSet<>();
        for (Function<ChildKey, @Nullable Part> way : ways) {
            for (ChildKey key : matches.size() == keys.size() ? List.<ChildKey>of() : keys) {
                Part part = matches.containsKey(key) ? null : way.apply(key);
                if (part != null && taken.add(part)) {
                    matches.put(key, part);
                }
            }
        }
        return matches;
    }

    /**
     * Whether to trust the key's id over its name, when the two lead to different actors of the prefab. The id is right
     * if the actor was renamed and another took its name. The name is right if the file's ids were renumbered. The
     * actor that {@code likeness} scores as more similar wins. In a tie the id wins, unless another of the {@code keys}
     * claims the actor with that id by its name.
     */
    private boolean wasRenamed(ChildKey key, Collection<ChildKey> keys, ToIntBiFunction<ChildKey, Part> likeness) {
        Part named = byName.get(key.name());
        Part numbered = bySource.get(key.source());
        if (named == null || numbered == null) {
            return false;
        }
        int lead = likeness.applyAsInt(key, numbered) - likeness.applyAsInt(key, named);
        return lead != 0
                ? lead > 0
                : keys.stream().noneMatch(other -> other.name().equals(numbered.key.name()));
    }

    private void enterParts(int root) {
        scene.actors().stream()
                .filter(actor -> actor.id() != root)
                .forEach(actor -> nameCounts.merge(actor.name(), 1, Integer::sum));
        Map<String, Integer> seen = new HashMap<>();
        Map<Integer, String> sources = new HashMap<>();
        Map<Integer, String> uniqueNames = new HashMap<>();
        for (ActorData actor : scene.actors()) {
            String unique = actor.id() == root || actor.name().isEmpty() || nameCounts.getOrDefault(actor.name(), 0) > 1
                    ? actor.name() + "#" + (actor.id() == root ? 0 : seen.merge(actor.name(), 1, Integer::sum))
                    : actor.name();
            PrefabLink link = actor.link();
            // A child of a nested prefab instance is identified by a path, such as "4/2" for actor 2 under the root 4.
            // The root comes before its children in the list, so "sources" already has the root's part of the path.
            String source = link != null && !link.isRoot()
                    ? sources.get(link.root()) + "/" + link.key().source()
                    : file.statesId(actor.id()) ? String.valueOf(actor.id()) : unique;
            sources.put(actor.id(), source);
            uniqueNames.put(actor.id(), unique);
            Part part = new Part(actor.id() == root ? ChildKey.ROOT : new ChildKey(unique, source), actor);
            parts.add(part);
            byId.put(actor.id(), part);
            byName.put(part.key.name(), part);
            bySource.put(part.key.source(), part);
            if (link == null || link.isRoot()) {
                byEarlierSource.putIfAbsent(unique, part);
            } else {
                String instance = uniqueNames.get(link.root());
                Stream.of(
                                instance + "/" + link.key().source(),
                                instance + "/" + link.key().name(),
                                sources.get(link.root()) + "/" + link.key().name())
                        .forEach(earlier -> byEarlierSource.putIfAbsent(earlier, part));
            }
        }
    }

    private void enterPlaced(int root) {
        Set<Integer> under = scene.subtree(root);
        placed.add(requireNonNull(byId.get(root)));
        parts.stream()
                .filter(part -> part.data.id() != root && under.contains(part.data.id()))
                .forEach(placed::add);
    }
}
