package dev.molt;

import java.util.List;
import java.util.function.Consumer;
import org.joml.Vector2f;
import org.joml.Vector2fc;
import org.jspecify.annotations.Nullable;

/**
 * A named thing in the world that holds components. Its position, rotation and scale are relative to the parent, in
 * pixels and radians. Only Molt implements this interface, and a release may add methods.
 */
public interface Actor {
    /** Returns the number by which commands and stored references name this actor. No other live actor has the same. */
    int id();

    String name();

    void setName(String name);

    /** Returns the actor's own position vector, not a copy, so changing it moves the actor. The y axis points down. */
    Vector2f position();

    /**
     * Returns the x of {@link #position}. For reading, this method, {@link #y}, {@link #scaleX} and {@link #scaleY} are
     * cheaper than {@code position()} and {@code scale()}. Those return a vector that the caller might change, so each
     * cache of actors ({@link World#index}), such as that of the colliders, must check this actor again.
     */
    float x();

    float y();

    float rotation();

    void setRotation(float radians);

    /** Returns the actor's own scale vector, not a copy, so changing it scales the actor. */
    Vector2f scale();

    /**
     * Returns the vector that {@link #scale} returns, or null if no call has allocated it yet. It is for
     * {@link dev.molt.hook.ActorIndex#watchedVectors}, as an index must not change the game's state.
     */
    @Nullable
    Vector2fc existingScale();

    float scaleX();

    float scaleY();

    /** The position in world space as it is now. To move the actor, call {@link #setWorldPosition}. */
    Vector2fc worldPosition();

    /** Changes {@link #position} so that the actor is at that point of the world. */
    void setWorldPosition(float x, float y);

    default void setWorldPosition(Vector2fc point) {
        setWorldPosition(point.x(), point.y());
    }

    /**
     * Returns the rotation in world space, in radians. Under a mirrored parent, the actor's own rotation is subtracted
     * instead of added.
     */
    float worldRotation();

    void setWorldRotation(float radians);

    /**
     * The scale in world space as it is now. A rotated actor under an unevenly scaled parent is skewed, which a scale
     * cannot express; the result then gives the true length of the actor's x axis, and a y that makes its area right.
     */
    Vector2fc worldScale();

    /**
     * Changes {@link #scale} so that the actor has that scale in world space. An axis along which a parent has a scale
     * of zero is left unchanged.
     */
    void setWorldScale(float x, float y);

    /** Converts a point from the space that this actor draws in to the world's, as a new vector. */
    default Vector2f toWorld(Vector2fc localPoint) {
        return toWorld(localPoint, new Vector2f());
    }

    /**
     * As {@link #toWorld(Vector2fc)}, but writes the result to {@code into}, and returns that. Both arguments may be
     * the same vector.
     */
    Vector2f toWorld(Vector2fc localPoint, Vector2f into);

    /** The reverse of {@link #toWorld}, as a new vector. Along an axis whose scale is zero, it gives zero. */
    default Vector2f toLocal(Vector2fc worldPoint) {
        return toLocal(worldPoint, new Vector2f());
    }

    /**
     * As {@link #toLocal(Vector2fc)}, but writes the result to {@code into}, and returns that. Both arguments may be
     * the same vector.
     */
    Vector2f toLocal(Vector2fc worldPoint, Vector2f into);

    int layer();

    void setLayer(int layer);

    @Nullable
    Actor parent();

    /** Moves this actor under another, or to the top for null. Its relative transform stays. A cycle is refused. */
    void setParent(@Nullable Actor parent);

    /** Returns a copy of the list of direct children, in creation order. */
    List<Actor> children();

    /** The oldest direct child of that name, or null. */
    @Nullable
    Actor child(String name);

    /** The first component of that class, subclass or interface, or null. */
    <T> @Nullable T get(Class<T> type);

    /**
     * Passes each of this actor's components of that class, subclass or interface to {@code call}, in the order of
     * attaching. Disabled and suspended components are skipped. If the call throws, that component is suspended, as
     * when a hook throws, and the exception does not reach the caller.
     *
     * @param hook names the call in the error message
     */
    <T> void send(Class<T> type, String hook, Consumer<T> call);

    /** A snapshot of its components, in the order of attaching. */
    List<Component> components();

    /**
     * Attaches the component, calls its {@code onCreated}, and returns it. Its {@code start} and first {@code update}
     * are called in the next frame.
     */
    <T extends Component> T add(T component);

    /** Makes a component of that script and {@linkplain #add(Component) attaches} it. */
    <T extends Component> T add(Class<T> script);

    /**
     * Removes the component. Look-ups such as {@link #get} stop finding it at once, and its last hooks run at the end
     * of the frame. A second call does nothing.
     */
    void remove(Component component);

    /** Removes this actor, its children and all their components. A second call does nothing. */
    void destroy();

    boolean alive();

    /** Lets this actor and its children outlive {@link World#loadScene}. */
    void keepAcrossScenes();
}
