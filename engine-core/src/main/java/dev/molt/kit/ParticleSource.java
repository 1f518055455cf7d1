package dev.molt.kit;

import dev.molt.Actor;
import dev.molt.Color;
import dev.molt.kit.Particles.AreaShape;
import dev.molt.kit.Particles.Between;
import java.util.SplittableRandom;
import org.joml.Matrix3x2f;
import org.joml.Vector2f;
import org.jspecify.annotations.Nullable;

/** Gives each new particle its place and its random values. */
final class ParticleSource {
    private static final float RADIANS = (float) (Math.PI / 180);

    /**
     * The length of the vectors with which {@link #placeAtActor} measures the actor's axes in world space. A length of
     * 1 would be imprecise far from the world's origin.
     */
    private static final float AXIS = 1024;

    /** A particle's shortest lifetime in seconds. A shorter one is raised to this, so that dividing by it is safe. */
    private static final float LEAST_LIFETIME = 1e-4f;

    private final Particles settings;
    private final ParticleCloud cloud;

    /**
     * The transform from the emitter's own coordinates to those in which the particles are stored: the world's, or the
     * actor's if {@code localSpace} is set.
     */
    private final Matrix3x2f place = new Matrix3x2f();

    private final Vector2f point = new Vector2f();

    /** The direction in which particles leave, in degrees, before {@link #place} is applied. */
    private float direction;

    private @Nullable SplittableRandom generator;

    ParticleSource(Particles settings, ParticleCloud cloud) {
        this.settings = settings;
        this.cloud = cloud;
    }

    void placeAtActor() {
        direction = settings.direction;
        if (settings.localSpace) {
            place.set(1, 0, 0, 1, 0, 0);
            return;
        }
        Actor actor = settings.actor();
        actor.toWorld(point.zero(), point);
        float x = point.x;
        float y = point.y;
        actor.toWorld(point.set(AXIS, 0), point).sub(x, y).div(AXIS);
        float acrossX = point.x;
        float acrossY = point.y;
        actor.toWorld(point.set(0, AXIS), point).sub(x, y).div(AXIS);
        place.set(acrossX, acrossY, point.x, point.y, x, y);
    }

    /**
     * Makes the next particles start at the point x, y and head along the vector {@code towardsX, towardsY}. Both are
     * in world space. A zero vector keeps the effect's own direction.
     */
    void placeAt(float x, float y, float towardsX, float towardsY) {
        placeAtActor();
        settings.actor().toLocal(point.set(x, y), point);
        float localX = point.x;
        float localY = point.y;
        place.m20 = settings.localSpace ? localX : x;
        place.m21 = settings.localSpace ? localY : y;
        if (point.set(towardsX, towardsY).lengthSquared() > 0) {
            settings.actor().toLocal(point.normalize(AXIS).add(x, y), point);
            direction = (float) Math.atan2(point.y - localY, point.x - localX) / RADIANS;
        }
    }

    /**
     * Adds {@code count} new particles to the cloud.
     *
     * @param span the seconds over which their births are spread, or 0 for a burst. Each particle is moved ahead by the
     *     time since its birth. Otherwise a fast stream would come out in clumps, one for each frame
     */
    void emit(int count, float span) {
        SplittableRandom random = random();
        float scale = (float) Math.sqrt(Math.abs(place.determinant()));
        float rotation = (float) Math.atan2(place.m01, place.m00);
        int first = cloud.add(count);
        for (int i = 0; i < count; i++) {
            float lifetime = Math.max(LEAST_LIFETIME, pick(settings.lifetime, random));
            cloud.age[first + i] = 0;
            cloud.aging[first + i] = 1 / lifetime;
            launch(first + i, span * (count - 1 - i) / count, random);

            int look = (first + i) * ParticleCloud.LOOK_LENGTH;
            cloud.looks[look + ParticleCloud.SIZE] = pick(settings.size, random) * scale;
            cloud.looks[look + ParticleCloud.ANGLE] = pick(settings.angle, random) * RADIANS + rotation;
            cloud.looks[look + ParticleCloud.TURN] = pick(settings.spin, random) * RADIANS * lifetime;
            dye(look, random.nextFloat());
        }
    }

    private void launch(int index, float headStart, SplittableRandom random) {
        place.transformPosition(pickPoint(random));
        float x = point.x;
        float y = point.y;
        float heading = (direction + settings.spread * (random.nextFloat() - 0.5f)) * RADIANS;
        place.transformDirection(polar(heading, pick(settings.speed, random)));
        float step = settings.speedCurve.length == 0 ? headStart : headStart * settings.speedCurve[0];
        cloud.x[index] = x + point.x * step;
        cloud.y[index] = y + point.y * step;
        cloud.velocityX[index] = point.x;
        cloud.velocityY[index] = point.y;
    }

    private Vector2f pickPoint(SplittableRandom random) {
        if (settings.areaShape == AreaShape.BOX) {
            return point.set(random.nextFloat() - 0.5f, random.nextFloat() - 0.5f)
                    .mul(settings.area);
        }
        // The square root spreads the points evenly over the disc. Without it, they would crowd at the centre.
        float radius = settings.areaShape == AreaShape.RING ? 1 : (float) Math.sqrt(random.nextFloat());
        return polar(random.nextFloat() * 360 * RADIANS, radius / 2).mul(settings.area);
    }

    private Vector2f polar(float radians, float length) {
        return point.set((float) Math.cos(radians) * length, (float) Math.sin(radians) * length);
    }

    private void dye(int look, float mix) {
        Color from = settings.color.from();
        Color to = settings.color.to();
        cloud.looks[look + ParticleCloud.RED] = from.r() + (to.r() - from.r()) * mix;
        cloud.looks[look + ParticleCloud.GREEN] = from.g() + (to.g() - from.g()) * mix;
        cloud.looks[look + ParticleCloud.BLUE] = from.b() + (to.b() - from.b()) * mix;
        cloud.looks[look + ParticleCloud.ALPHA] = from.a() + (to.a() - from.a()) * mix;
    }

    private static float pick(Between range, SplittableRandom random) {
        return range.min() + (range.max() - range.min()) * random.nextFloat();
    }

    /**
     * Returns this emitter's random generator. It is seeded at first use from the frame number and the actor's id, so
     * two explosions look different, but each looks the same whenever the play is repeated.
     */
    private SplittableRandom random() {
        if (generator == null) {
            generator = new SplittableRandom(
                    (settings.world().frame() << 32) + settings.actor().id());
        }
        return generator;
    }
}
