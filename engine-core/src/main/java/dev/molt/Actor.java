package dev.molt;

import java.util.List;
import org.joml.Vector2f;
import org.jspecify.annotations.Nullable;

/**
 * A named thing in the world that holds components. Its position, rotation and scale are relative to the parent, in
 * pixels and radians. Only Molt implements this interface, and a release may add methods.
 */
public interface Actor {
    /** The number by which commands and stored references name it. No other live actor has it. */
    int id();

    String name();

    void setName(String name);

    /** The live position: change it in place. The y axis points down. */
    Vector2f position();

    /** A copy of the position in world space. */
    Vector2f worldPosition();

    float rotation();

    void setRotation(float radians);

    /** The live scale: change it in place. */
    Vector2f scale();

    int layer();

    void setLayer(int layer);

    @Nullable
    Actor parent();

    /** Moves this actor under another, or to the top for null. Its relative transform stays. A cycle is refused. */
    void setParent(@Nullable Actor parent);

    /** A snapshot, in creation order. */
    List<Actor> children();

    /** The first component of that class, subclass or interface, or null. */
    <T> @Nullable T get(Class<T> type);

    /** A snapshot of its components, in the order of attaching. */
    List<Component> components();

    /** Attaches the component and calls its {@code onCreated}. It first runs in the next frame. */
    <T extends Component> T add(T component);

    /** Makes a component of that script and {@linkplain #add(Component) attaches} it. */
    <T extends Component> T add(Class<T> script);

    /** The component leaves look-ups at once; its last hooks run at the frame's end. May be repeated. */
    void remove(Component component);

    /** Removes this actor, its children and all their components. May be repeated. */
    void destroy();

    boolean alive();

    /** Lets this actor and its children outlive {@link World#loadScene}. */
    void keepAcrossScenes();
}
