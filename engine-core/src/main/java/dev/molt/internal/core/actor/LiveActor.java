package dev.molt.internal.core.actor;

import static java.util.Objects.requireNonNull;

import dev.molt.Actor;
import dev.molt.Component;
import dev.molt.MoltException;
import dev.molt.internal.core.rewind.NotCompared;
import dev.molt.internal.core.rewind.ReportedByName;
import dev.molt.internal.core.rewind.Rewound;
import dev.molt.internal.core.scene.ActorData;
import dev.molt.internal.core.scene.PrefabLink;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.joml.Vector2f;
import org.joml.Vector2fc;
import org.jspecify.annotations.Nullable;

/**
 * The implementation of {@link Actor}. To keep each actor small, rarely used parts, such as the scale and the set of
 * children, are allocated on first use, and the components form a linked list instead of a collection.
 */
@Rewound
public final class LiveActor implements Actor {
    static final Comparator<LiveActor> OLDEST_FIRST = Comparator.comparingLong(LiveActor::order);

    private final ActorWorld world;
    private final int id;

    @ReportedByName
    private final Vector2f position = new Vector2f();

    @ReportedByName
    private @Nullable Vector2f scale;

    @ReportedByName
    private float rotation;

    @ReportedByName
    private int layer;

    // The class ParentLinks maintains the fields parent and children.
    @Nullable
    LiveActor parent;

    @Nullable
    Set<LiveActor> children;

    private @Nullable Slot firstSlot;

    @NotCompared
    private @Nullable PrefabLink link;

    private boolean kept;

    private boolean derived;
    private final boolean madeByScript;
    private final boolean madeBySetUp;

    // ActorRegistry maintains the fields below. They link its list of all actors, and the circular list of the actors
    // with this name.
    String name;
    long order;
    boolean alive = true;

    @Nullable
    LiveActor previous;

    @Nullable
    LiveActor next;

    LiveActor previousWithSameName = this;
    LiveActor nextWithSameName = this;

    LiveActor(ActorWorld world, String name, int id, long order) {
        this.world = world;
        this.name = name;
        this.id = id;
        this.order = order;
        derived = world.lifecycle().isInOnCreated();
        madeByScript = world.cursor().depth() > 0;
        madeBySetUp = world.lifecycle().isInSetUp();
        world.lifecycle().noteMade(id, null);
    }

    public ActorWorld world() {
        return world;
    }

    @Override
    public int id() {
        return id;
    }

    /** Returns the number by which the world's actors are sorted. An actor with a lower number comes first. */
    public long order() {
        return order;
    }

    /**
     * Whether a component's {@code onCreated} spawned this actor. Such an actor is not saved in the scene, as the hook
     * spawns it again at each load.
     */
    public boolean isDerived() {
        return derived;
    }

    /** Whether a script spawned it, as opposed to a scene or a command. */
    public boolean isMadeByScript() {
        return madeByScript;
    }

    /** Whether an {@code onCreated} or a {@code start} spawned it, so that each play makes it again. */
    public boolean isMadeBySetUp() {
        return madeBySetUp || derived;
    }

    /** Excludes this actor from saved scenes if the other one is excluded; see {@link #isDerived}. */
    public void deriveLike(LiveActor other) {
        derived = other.derived;
    }

    /** Returns the link to the prefab that this actor comes from, or null if it comes from none. */
    public @Nullable PrefabLink link() {
        return link;
    }

    public void setLink(@Nullable PrefabLink newLink) {
        link = newLink;
    }

    /**
     * Whether this actor belongs to a prefab instance, but the prefab is missing or no longer has this actor. Its slots
     * then hold only the overrides that the scene stores, and have no live components.
     */
    public boolean isPlaceholder() {
        return link != null && !link.isResolved();
    }

    /** The actor before this one in the world's order. */
    public @Nullable LiveActor previous() {
        return previous;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public void setName(String newName) {
        world.actors().rename(this, requireNonNull(newName, "An actor needs a name"));
    }

    @Override
    public Vector2f position() {
        noteChange();
        return position;
    }

    @SuppressWarnings("ReferenceEquality")
    boolean hasAsPosition(Vector2fc vector) {
        return vector == position;
    }

    @Override
    public float x() {
        return position.x;
    }

    @Override
    public float y() {
        return position.y;
    }

    /** Tells the world's indexes that the caller may be about to change this actor or one of its components. */
    void noteChange() {
        world.pools().indexes().note(this);
    }

    @Override
    public Vector2fc worldPosition() {
        return WorldTransform.toWorld(parent, position, new Vector2f());
    }

    @Override
    public void setWorldPosition(float x, float y) {
        WorldTransform.toLocal(parent, position().set(x, y), position);
    }

    @Override
    public float worldRotation() {
        return WorldTransform.rotation(this);
    }

    @Override
    public void setWorldRotation(float radians) {
        WorldTransform.setRotation(this, radians);
    }

    @Override
    public Vector2fc worldScale() {
        return WorldTransform.scale(this);
    }

    @Override
    public void setWorldScale(float x, float y) {
        WorldTransform.setScale(this, x, y);
    }

    @Override
    public Vector2f toWorld(Vector2fc localPoint, Vector2f into) {
        return WorldTransform.toWorld(this, localPoint, into);
    }

    @Override
    public Vector2f toLocal(Vector2fc worldPoint, Vector2f into) {
        return WorldTransform.toLocal(this, worldPoint, into);
    }

    @Override
    public float rotation() {
        return rotation;
    }

    @Override
    public void setRotation(float radians) {
        noteChange();
        rotation = radians;
    }

    @Override
    public Vector2f scale() {
        noteChange();
        if (scale == null) {
            scale = new Vector2f(1);
        }
        return scale;
    }

    @Override
    public @Nullable Vector2fc existingScale() {
        return scale;
    }

    @Override
    public float scaleX() {
        return scale == null ? 1 : scale.x;
    }

    @Override
    public float scaleY() {
        return scale == null ? 1 : scale.y;
    }

    @Override
    public int layer() {
        return layer;
    }

    @Override
    public void setLayer(int newLayer) {
        layer = newLayer;
    }

    public ActorData.Placement placement() {
        return new ActorData.Placement(position.x, position.y, rotation, scaleX(), scaleY(), layer);
    }

    public void place(ActorData.Placement placement) {
        position().set(placement.x(), placement.y());
        rotation = placement.rotation();
        layer = placement.layer();
        if (scale != null || placement.scaleX() != 1 || placement.scaleY() != 1) {
            scale().set(placement.scaleX(), placement.scaleY());
        }
    }

    @Override
    public @Nullable LiveActor parent() {
        return parent;
    }

    @Override
    public void setParent(@Nullable Actor newParent) {
        ParentLinks.move(this, (LiveActor) newParent);
    }

    @Override
    public List<Actor> children() {
        return children == null ? List.of() : List.copyOf(children);
    }

    @Override
    public @Nullable Actor child(String childName) {
        return ParentLinks.childNamed(this, childName);
    }

    /** This actor and everything under it, parents first. */
    public List<LiveActor> subtree() {
        return ParentLinks.subtree(this);
    }

    @Override
    public <T> @Nullable T get(Class<T> type) {
        T found = SlotChain.component(firstSlot, type);
        if (found != null) {
            noteChange();
        }
        return found;
    }

    @Override
    public <T> void send(Class<T> type, String hook, Consumer<T> call) {
        for (Slot slot : slots()) {
            if (slot.runnable() && type.isInstance(slot.component())) {
                world.faults().call(slot, hook, component -> call.accept(type.cast(component)));
            }
        }
    }

    @Override
    public List<Component> components() {
        return slots().stream().map(Slot::component).filter(Objects::nonNull).toList();
    }

    @Override
    public <T extends Component> T add(T component) {
        world.lifecycle().add(this, component);
        return component;
    }

    @Override
    public <T extends Component> T add(Class<T> script) {
        return add(script.cast(world.lifecycle().scriptOf(script).create()));
    }

    @Override
    public void remove(Component component) {
        Slot slot = Slot.of(component);
        if (slot == null || slot.actor() != this) {
            throw new MoltException(
                    "That " + component.getClass().getSimpleName() + " is not a component of '" + name + "'.");
        }
        world.lifecycle().remove(slot);
    }

    @Override
    public void destroy() {
        world.lifecycle().destroy(this);
    }

    @Override
    public boolean alive() {
        return alive;
    }

    @Override
    public void keepAcrossScenes() {
        kept = true;
    }

    boolean outlivesScene() {
        return kept;
    }

    /**
     * Returns a copy of this actor's slots, in the order in which they were attached. Parked components are included.
     */
    public List<Slot> slots() {
        return SlotChain.toList(firstSlot);
    }

    public @Nullable Slot slot(String scriptName) {
        return SlotChain.named(firstSlot, scriptName);
    }

    /** Appends the slot to this actor's linked list of slots. */
    void link(Slot slot) {
        firstSlot = SlotChain.append(firstSlot, slot);
    }

    /** Reorders this actor's slots so that the given ones come first, in the given order. */
    public void putFirst(List<Slot> first) {
        firstSlot = SlotChain.putFirst(firstSlot, first);
    }

    void unlink(Slot slot) {
        firstSlot = SlotChain.remove(firstSlot, slot);
    }

    @Override
    public String toString() {
        return name + " #" + id;
    }

    /** Returns the id instead of an identity hash, so that a hash table of actors has the same order in every run. */
    @Override
    public int hashCode() {
        return id;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other;
    }
}
