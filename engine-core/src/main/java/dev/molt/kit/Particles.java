package dev.molt.kit;

import dev.molt.Asset;
import dev.molt.Canvas;
import dev.molt.Color;
import dev.molt.Component;
import dev.molt.Range;
import org.joml.Vector2f;
import org.joml.Vector2fc;
import org.jspecify.annotations.Nullable;

/**
 * Emits, moves and draws particles, such as sparks or smoke. It has its own random numbers, so tuning an effect does
 * not change the game's. Lengths are in pixels, times in seconds, and angles in degrees, clockwise from the right.
 *
 * <p>A particle takes its values from the ranges when it is born. A curve is a list of values that are spread evenly
 * over its life, and multiply the one that it was born with. An empty curve changes nothing.
 */
public final class Particles extends Component {
    /** A range from which each particle gets its own random number. */
    public record Between(float min, float max) {
        /** The same number for every particle. */
        public Between(float value) {
            this(value, value);
        }
    }

    /** Each particle gets a random mix of these two colours. */
    public record Mix(Color from, Color to) {
        /** The same colour for every particle. */
        public Mix(Color color) {
            this(color, color);
        }
    }

    /** Where in the {@link #area} particles are born. */
    public enum AreaShape {
        BOX,
        ELLIPSE,
        /** The edge of the ellipse. */
        RING
    }

    /** What a particle without an {@link #image} looks like. */
    public enum Shape {
        CIRCLE,
        SQUARE
    }

    /** Whether particles are emitted by {@link #rate} and {@link #burst}. Turning it on restarts the emission. */
    public boolean emitting = true;

    /** Particles a second. */
    @Range(min = 0)
    public float rate = 20;

    /** Particles that are born at once when the emission begins. */
    @Range(min = 0)
    public int burst;

    /** The time between bursts; 0 for only one. */
    @Range(min = 0)
    public float burstInterval;

    /** How long the emission lasts; 0 for ever. */
    @Range(min = 0)
    public float duration;

    /** Destroys the actor once the effect is {@link #finished}. */
    public boolean destroyWhenFinished;

    public Between lifetime = new Between(0.5f, 1);

    /** The width and height of the place about the actor where particles are born. */
    public Vector2f area = new Vector2f();

    public AreaShape areaShape = AreaShape.BOX;

    /**
     * The direction in which particles leave, in degrees, relative to the actor's rotation. 0 is right, and -90 is up.
     */
    public float direction = -90;

    /** The width in degrees of the cone in which particles leave, centred on {@link #direction}. */
    @Range(min = 0, max = 360)
    public float spread = 360;

    public Between speed = new Between(40, 80);
    public float[] speedCurve = {};

    /** The particles' acceleration, in pixels per second squared. */
    public Vector2f gravity = new Vector2f();

    /** How quickly particles slow down. At 1, they lose about two thirds of their speed in a second. */
    @Range(min = 0)
    public float drag;

    /** A particle's width in pixels. */
    public Between size = new Between(4, 8);

    public float[] sizeCurve = {};
    public Mix color = new Mix(Color.WHITE);
    public Color[] colorCurve = {Color.WHITE, Color.WHITE.withAlpha(0)};
    public Between angle = new Between(0);

    /** How fast a particle rotates, in degrees a second. */
    public Between spin = new Between(0);

    /** An image in assets/. While it is empty, the {@link #shape} is drawn. */
    @Asset(Asset.Kind.IMAGE)
    public String image = "";

    public Shape shape = Shape.CIRCLE;

    /** Adds the particles to the picture, as light does, instead of covering it. */
    public boolean additive;

    /** Whether living particles move, turn and scale with the actor. Otherwise they stay behind in the world. */
    public boolean localSpace;

    private final ParticleEmitter emitter = new ParticleEmitter(this);
    private @Nullable ParticlePreview preview;

    /** Emits that many particles at the actor, even while {@link #emitting} is off. */
    public void burst(int count) {
        if (isUsable(count, 0)) {
            emitter.burst(count);
        }
    }

    /** Emits that many particles at a point of the world, so that one emitter can serve every hit of a game. */
    public void burstAt(float x, float y, int count) {
        burstAt(x, y, count, 0, 0);
    }

    /** As {@link #burstAt(float, float, int)}. */
    public void burstAt(Vector2fc point, int count) {
        burstAt(point.x(), point.y(), count);
    }

    /**
     * As {@link #burstAt(float, float, int)}, spread about a vector of the world, such as a bullet's velocity. Its
     * length does not matter, and a zero vector stands for {@link #direction}.
     */
    public void burstAt(float x, float y, int count, float towardsX, float towardsY) {
        if (isUsable(count, x + y + towardsX + towardsY)) {
            emitter.burstAt(x, y, count, towardsX, towardsY);
        }
    }

    /** Begins the emission afresh, with its first burst. Living particles stay. */
    public void restart() {
        emitting = true;
        emitter.restart();
    }

    /** Removes all living particles. */
    public void clear() {
        emitter.cloud.clear();
    }

    /** The number of living particles. */
    public int count() {
        return emitter.cloud.living();
    }

    /** Whether the effect is over: it has begun to emit, will emit no more by itself, and has no living particle. */
    public boolean finished() {
        return emitter.finished();
    }

    /** Runs after every script's update, so that particles are born where the actor has moved to in this frame. */
    @Override
    public void lateUpdate(float dt) {
        preview = null;
        boolean usable = isUsable();
        if (usable) {
            emitter.advance(dt, emitting);
        } else {
            clear();
        }
        // A one-shot effect with a bad value is destroyed too, or its actors would pile up.
        if (destroyWhenFinished && (!usable || finished())) {
            actor().destroy();
        }
    }

    @Override
    public void draw(Canvas canvas) {
        if (!isUsable()) {
            return;
        }
        if (canvas.isPreview()) {
            preview = preview == null ? new ParticlePreview(this) : preview;
            ParticlePainter.draw(canvas, preview.at(canvas.previewTime()), this);
        } else {
            ParticlePainter.draw(canvas, emitter.cloud, this);
        }
    }

    void warn(String problem) {
        world().warn("The Particles of '" + actor().name() + "' " + problem);
    }

    private boolean isUsable(int count, float sumOfCoordinates) {
        if (count < 0 || !Float.isFinite(sumOfCoordinates)) {
            warn("left out a burst. Give it a count of 0 or more, and a finite point and direction.");
            return false;
        }
        return isUsable();
    }

    private boolean isUsable() {
        String remedy = ParticleCheck.remedy(this);
        if (remedy != null) {
            warn("show nothing, as a property has a bad value. " + remedy);
        }
        return remedy == null;
    }
}
