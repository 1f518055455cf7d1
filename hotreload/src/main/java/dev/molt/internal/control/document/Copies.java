package dev.molt.internal.control.document;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.MoltException;
import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.prefab.StoredNames;
import dev.molt.internal.core.report.Wording;
import dev.molt.internal.core.scene.ActorData;
import dev.molt.internal.core.scene.SceneData;
import dev.molt.internal.core.scene.SceneFile;
import dev.molt.internal.core.scene.SceneJson;
import dev.molt.internal.core.scene.SceneWriter;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.edit.OverrideMarks;
import java.nio.charset.StandardCharsets;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.joml.Vector2fc;
import org.jspecify.annotations.Nullable;

/**
 * Copies actors with their children, within the scene or through text. References inside a copy point into the copy.
 */
public final class Copies {
    /**
     * The key under which copied JSON names the scene that it came from. Its references to actors outside the copy are
     * valid only in that scene.
     */
    private static final String SCENE = "copiedFrom";

    /**
     * The key under which copied JSON lists the id and name of each outside actor that it refers to. A paste compares
     * the name, as the id may belong to another actor by then.
     */
    private static final String OTHERS = "refersTo";

    private final LiveWorld world;
    private final Document document;
    private final StoredNames names;
    private final Map<String, Integer> lastNumbers = new HashMap<>();

    /** Use each instance for one command only, as it caches script classes and the names that it has given out. */
    public Copies(LiveWorld world, Document document) {
        this.world = world;
        this.document = document;
        names = new StoredNames(world.context().scripts());
    }

    /**
     * The actors and their descendants, in the world's order. A part of a prefab instance that is copied without its
     * root becomes a plain actor.
     */
    static SceneData capture(LiveWorld world, List<LiveActor> tops) {
        for (LiveActor top : tops) {
            if (top.isDerived()) {
                throw new MoltException(
                        "An onCreated made '" + top.name() + "', and no scene holds it. Use its maker instead.");
            }
        }
        SortedSet<LiveActor> actors = new TreeSet<>(Comparator.comparingLong(LiveActor::order));
        tops.forEach(top -> actors.addAll(top.subtree()));
        actors.removeIf(LiveActor::isDerived);
        Set<Integer> ids = actors.stream().map(LiveActor::id).collect(Collectors.toSet());
        return new SceneData(actors.stream()
                .map(world.scenes().capture()::actor)
                .map(actor -> actor.link() == null
                                || ids.contains(requireNonNull(actor.link()).root())
                        ? actor
                        : actor.unlinked())
                .toList());
    }

    /**
     * Adds copies of the actors in {@code tops} and of their descendants to the scene, and returns the topmost new
     * actors. If {@code name} is null, each of those gets an unused name, such as {@code coin2}.
     */
    public List<LiveActor> duplicate(String label, List<LiveActor> tops, @Nullable String name) {
        return add(label, withFreshIds(capture(world, tops), id -> id), name);
    }

    /**
     * Returns the actors and their descendants as scene JSON, for {@link #paste}. An actor whose parent is not copied
     * gets its position, rotation and scale in world coordinates.
     */
    public ObjectNode copy(List<LiveActor> tops) {
        SceneData actors = capture(world, tops);
        Set<Integer> ids = idsOf(actors);
        SceneData loose = new SceneData(actors.actors().stream()
                .map(actor -> ids.contains(actor.parent()) ? actor : withoutParent(actor))
                .toList());
        ObjectNode clip = Json.object().put(SCENE, document.name()).put("format", SceneData.FORMAT);
        ObjectNode others = clip.putObject(OTHERS);
        loose.actors()
                .forEach(actor -> names.withIds(actor, id -> {
                    LiveActor other = ids.contains(id) ? null : world.actors().withId(id);
                    if (other != null) {
                        others.put(String.valueOf(id), other.name());
                    }
                    return id;
                }));
        clip.putArray("actors").addAll(SceneJson.entries(loose).toList());
        return clip;
    }

    /**
     * Adds the actors in the text to the scene, and returns the topmost of the new actors. The text is JSON from
     * {@link #copy}, or that of any scene.
     */
    public List<LiveActor> paste(String text) {
        if (!(Json.parse(text).orElse(null) instanceof ObjectNode clip) || !clip.has("actors")) {
            throw new MoltException(
                    "There are no actors to paste in '" + Wording.shorten(text) + "'. 'copy' some first.");
        }
        JsonNode others = clip.path(SCENE).asText().equals(document.name()) ? clip.path(OTHERS) : Json.object();
        SceneData stored = parse(Json.line(clip.without(List.of(SCENE, OTHERS))).getBytes(StandardCharsets.UTF_8))
                .data();
        world.scenes()
                .prefabs()
                .requireSoundNesting(
                        world.context()
                                .project()
                                .nameOf(world.context().project().scene(document.name())),
                        stored);
        Set<Integer> lost = new HashSet<>();
        Set<LiveActor> referred = new LinkedHashSet<>();
        SceneData fresh = withFreshIds(stored, id -> {
            LiveActor other = world.actors().withId(id);
            if (other == null
                    || !other.name().equals(others.path(String.valueOf(id)).textValue())) {
                lost.add(id);
                return -1;
            }
            referred.add(other);
            return id;
        });
        requireLoadable(fresh, referred);
        List<LiveActor> pasted = add("paste", world.scenes().prefabs().expand(fresh, world.actors()::freshId), null);
        if (!lost.isEmpty()) {
            world.log()
                    .warn("The pasted actors referred to " + Wording.count(lost.size(), "actor")
                            + " that this scene does not have. Those references are null now.");
        }
        return pasted;
    }

    /**
     * Throws if the pasted actors have an error that would stop the scene from loading after it is saved.
     * {@code referred} are the existing actors that they refer to.
     */
    private void requireLoadable(SceneData pasted, Set<LiveActor> referred) {
        Stream<ActorData> targets = referred.stream()
                .map(actor -> world.scenes().capture().actor(actor).unlinked().withParent(ActorData.NO_PARENT))
                .map(actor -> actor.withComponents(actor.components().stream()
                        .map(component -> component.withValues(Json.object()))
                        .toList()));
        SceneFile file = parse(SceneWriter.write(
                new SceneData(Stream.concat(pasted.actors().stream(), targets).toList())));
        List<String> errors = world.scenes().prefabs().check(file).check().errors();
        if (!errors.isEmpty()) {
            throw new MoltException("Nothing was pasted. In " + errors.get(0));
        }
    }

    private static SceneFile parse(byte[] content) {
        return SceneFile.parse("the pasted text", content);
    }

    private SceneData withFreshIds(SceneData actors, IntUnaryOperator outside) {
        Map<Integer, Integer> ids = new HashMap<>();
        actors.actors().forEach(actor -> ids.put(actor.id(), world.actors().freshId()));
        return new SceneData(actors.actors().stream()
                .map(actor -> names.withIds(actor, id -> ids.containsKey(id) ? ids.get(id) : outside.applyAsInt(id)))
                .toList());
    }

    private List<LiveActor> add(String label, SceneData copy, @Nullable String name) {
        Set<Integer> ids = idsOf(copy);
        Predicate<ActorData> isTop = actor -> !ids.contains(actor.parent());
        SceneData named = new SceneData(copy.actors().stream()
                .map(actor -> isTop.test(actor) ? renamed(actor, name != null ? name : freeName(actor.name())) : actor)
                .toList());
        return document.edits().edit(label, List.of(), () -> {
            world.scenes().builder().build(named);
            return named.actors().stream()
                    .filter(isTop)
                    .flatMap(actor -> Stream.ofNullable(world.actors().withId(actor.id())))
                    .toList();
        });
    }

    private static ActorData renamed(ActorData actor, String name) {
        return OverrideMarks.marked(
                actor,
                new ActorData(actor.id(), name, actor.parent(), actor.placement(), actor.components(), actor.link()));
    }

    private ActorData withoutParent(ActorData actor) {
        LiveActor live = requireNonNull(world.actors().withId(actor.id()));
        Vector2fc position = live.worldPosition();
        Vector2fc scale = live.worldScale();
        return OverrideMarks.marked(
                actor,
                actor.withParent(ActorData.NO_PARENT)
                        .withPlacement(new ActorData.Placement(
                                position.x(), position.y(), live.worldRotation(), scale.x(), scale.y(), live.layer())));
    }

    /** The name itself if no actor has it; otherwise {@code coin2} for {@code coin}, and so on. */
    private String freeName(String name) {
        String stem = name.replaceFirst("\\d+$", "");
        boolean firstUse = lastNumbers.putIfAbsent(stem, 1) == null;
        if (firstUse && world.find(name) == null) {
            return name;
        }
        String numbered;
        do {
            numbered = stem + lastNumbers.merge(stem, 1, Integer::sum);
        } while (world.find(numbered) != null);
        return numbered;
    }

    private static Set<Integer> idsOf(SceneData actors) {
        return actors.actors().stream().map(ActorData::id).collect(Collectors.toSet());
    }
}
