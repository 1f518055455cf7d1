package dev.molt.kit;

import dev.molt.Actor;
import dev.molt.Camera;
import dev.molt.Component;
import dev.molt.MoltException;
import dev.molt.Range;
import dev.molt.RunOrder;
import dev.molt.hook.EditListener;
import org.joml.Vector2f;
import org.joml.Vector2fc;
import org.jspecify.annotations.Nullable;

/**
 * Moves the world's camera after an actor, keeps it within bounds, and shakes it. It acts after the scripts'
 * {@code lateUpdate} and the colliders' callbacks, so the picture shows the target where the frame has left it.
 */
@RunOrder(2000)
public final class CameraFollow extends Component implements EditListener {
    /**
     * The speeds of the shake along x and y, in radians a second. Their ratio is not simple, so the path looks
     * irregular.
     */
    private static final double SHAKE_X = 83;

    private static final double SHAKE_Y = 107;

    /**
     * The actor to follow, or null for this component's own actor. If it is destroyed, the camera stays where it is.
     */
    public @Nullable Actor target;

    /** An offset that is added to the target's position, for example to look ahead of the target. */
    public Vector2f offset = new Vector2f();

    /** The seconds in which the camera covers 63% of its way to the target. At 0 it follows at once. */
    @Range(min = 0)
    public float smoothing = 0.15f;

    /** The width and height of a box at the view's centre. The camera stays still while the target is inside it. */
    public Vector2f deadZone = new Vector2f();

    /** The zoom that the camera is given. If it is 0, this component leaves the zoom alone, so scripts can set it. */
    @Range(min = 0)
    public float zoom;

    /** The map that the view stays within. If it is set, {@link #boundsCorner} and {@link #boundsSize} are ignored. */
    public @Nullable TileMap boundsMap;

    /** The top left corner of the rectangle that the view stays within. */
    public Vector2f boundsCorner = new Vector2f();

    /** The width and height of the rectangle that the view stays within. A 0 means no limit along that axis. */
    public Vector2f boundsSize = new Vector2f();

    /** Where the camera would be without the shake. */
    private final Vector2f focus = new Vector2f();

    /** Where this component last put the camera. If it is somewhere else, a script has moved it. */
    private final Vector2f shown = new Vector2f();

    /**
     * Whether {@code lateUpdate} has run yet. The first one snaps to the target instead of gliding, as scripts may
     * place or choose the target in their {@code start}.
     */
    private boolean hasRun;

    private float shakeStrength;
    private float shakeLength;
    private float shakeLeft;
    private double shakeTime;

    /**
     * Shakes the view by up to that many of the world's pixels, fading out over that time. A weaker shake does not cut
     * a stronger one short. It draws no random numbers.
     *
     * @throws MoltException unless both are finite, and 0 or more
     */
    public void shake(float pixels, float seconds) {
        if (!isAmount(pixels) || !isAmount(seconds)) {
            throw new MoltException("The camera cannot shake by " + pixels + " pixels for " + seconds
                    + " seconds. Give finite numbers of 0 or more.");
        }
        if (seconds > 0 && pixels >= shakeReach()) {
            shakeStrength = pixels;
            shakeLength = seconds;
            shakeLeft = seconds;
        }
    }

    /** Centres the camera on the target at once, as after a teleport. */
    public void snap() {
        follow(1, new Vector2f());
    }

    @Override
    public void onCreated() {
        if (enabled()) {
            snap();
        }
    }

    /**
     * Moves the camera to its target at once when a property is edited while the game is stopped. During play it does
     * nothing, as the next frame moves the camera.
     */
    @Override
    public void onEdited(String property) {
        if (enabled() && !hasRun) {
            snap();
        }
    }

    @Override
    public void lateUpdate(float dt) {
        shakeTime = shakeLeft > 0 ? shakeTime + dt : 0;
        if (hasRun) {
            float seconds = amount("smoothing", smoothing);
            follow(seconds == 0 ? 1 : 1 - (float) StrictMath.exp(-dt / seconds), amounts("deadZone", deadZone));
        } else {
            hasRun = true;
            snap();
        }
        shakeLeft = Math.max(0, shakeLeft - dt);
    }

    /** Removes the offset of any running shake from the camera's position. */
    @Override
    public void onDestroyed() {
        if (world().camera().position().equals(shown)) {
            world().camera().position().set(focus);
        }
    }

    /**
     * Moves the camera towards the nearest position at which the target is inside the dead zone, whose size is
     * {@code zone}. A {@code fraction} of 1 goes all the way, and 0.5 half of it.
     */
    private void follow(float fraction, Vector2fc zone) {
        Camera camera = world().camera();
        if (!camera.position().equals(shown) && camera.position().isFinite()) {
            focus.set(camera.position());
        }
        if (amount("zoom", zoom) > 0) {
            camera.setZoom(zoom);
        }
        Actor followed = target == null ? actor() : target;
        Vector2f aim = new Vector2f(followed.worldPosition()).add(point("offset", offset));
        Vector2f goal = new Vector2f(focus);
        if (!aim.isFinite()) {
            warn("cannot follow '" + followed.name() + "', whose position is NaN or infinite. Correct what moves it.");
        } else if (followed.alive()) {
            goal.max(new Vector2f(aim).fma(-0.5f, zone)).min(new Vector2f(aim).fma(0.5f, zone));
        }
        // Clamp the goal, so that the camera slows down as it nears an edge. Clamp the new position too, as a change of
        // zoom or view size may have left the camera out of bounds.
        keepInBounds(goal);
        keepInBounds(fraction == 1 ? focus.set(goal) : focus.lerp(goal, fraction));
        shown.set(StrictMath.sin(SHAKE_X * shakeTime), StrictMath.cos(SHAKE_Y * shakeTime));
        camera.position().set(shown.mul(shakeReach()).add(focus));
    }

    private void keepInBounds(Vector2f centre) {
        Vector2f min = new Vector2f();
        Vector2f max = new Vector2f();
        if (boundsMap != null && boundsMap.actor().alive()) {
            Vector2f near = boundsMap.actor().toWorld(new Vector2f());
            Vector2f far = boundsMap.actor().toWorld(boundsMap.size());
            near.min(far, min);
            near.max(far, max);
        } else {
            min.set(point("boundsCorner", boundsCorner)).add(amounts("boundsSize", boundsSize), max);
        }
        Vector2f half =
                new Vector2f(world().viewSize()).div(2 * world().camera().zoom());
        centre.set(within(centre.x, min.x, max.x, half.x), within(centre.y, min.y, max.y, half.y));
    }

    /**
     * Clamps the camera's centre along one axis, so that the view stays between {@code min} and {@code max}. If the
     * view is larger than that range, it is centred on the range. An empty range sets no limit.
     */
    private static float within(float centre, float min, float max, float halfView) {
        if (!(max > min)) {
            return centre;
        }
        return max - min < 2 * halfView ? (min + max) / 2 : Math.max(min + halfView, Math.min(max - halfView, centre));
    }

    private float shakeReach() {
        return shakeLeft > 0 ? shakeStrength * (shakeLeft / shakeLength) : 0;
    }

    private float amount(String name, float value) {
        if (isAmount(value)) {
            return value;
        }
        warn("takes its " + name + " as 0, as it is negative, NaN or infinite. Give finite numbers of 0 or more.");
        return 0;
    }

    /**
     * Returns a copy of the property {@code name}'s vector, in which a negative or non-finite x or y is replaced by 0,
     * with a warning. Null, which a scene or a command can set, gives a zero vector.
     */
    private Vector2fc amounts(String name, @Nullable Vector2fc value) {
        return value == null ? new Vector2f() : new Vector2f(amount(name, value.x()), amount(name, value.y()));
    }

    private Vector2fc point(String name, @Nullable Vector2fc value) {
        if (value != null && !value.isFinite()) {
            warn("takes its " + name + " as 0, as it is NaN or infinite. Give finite numbers.");
        }
        return value != null && value.isFinite() ? value : new Vector2f();
    }

    private static boolean isAmount(float value) {
        return value >= 0 && Float.isFinite(value);
    }

    private void warn(String problem) {
        world().warn("The CameraFollow of '" + actor().name() + "' " + problem);
    }
}
