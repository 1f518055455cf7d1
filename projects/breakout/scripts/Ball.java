import dev.molt.Canvas;
import dev.molt.Color;
import dev.molt.Component;
import dev.molt.Inspector;
import dev.molt.Range;
import dev.molt.RunOrder;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector2f;
import org.joml.Vector2fc;

/** Rides the paddle until it is served, and then bounces. It runs after the paddle has moved. */
@RunOrder(1)
public class Ball extends Component {
    private static final int TRAIL_LENGTH = 10;

    /** In pixels. Longer strides could jump over a corner. */
    private static final float STRIDE = 3;

    public Paddle paddle;

    @Range(min = 100, max = 900)
    public float speed = 360;

    @Range(min = 4, max = 20)
    public float radius = 8;

    /** Pixels a second that each return adds, until the ball is lost. */
    @Range(min = 0, max = 40)
    public float speedUp = 8;

    public Color color = Color.WHITE;

    final Vector2f heading = new Vector2f();
    final List<Vector2f> trail = new ArrayList<>();
    int returns;

    void serve() {
        returns = 0;
        aim(world().random().nextFloat(-0.5f, 0.5f));
    }

    @Override
    public void update(float dt) {
        Game game = world().first(Game.class);
        Vector2f at = actor().position();
        if (game.phase != Game.Phase.PLAYING) {
            trail.clear();
            at.set(paddle.actor().position()).sub(0, Paddle.HEIGHT / 2 + radius + 1);
            return;
        }
        trail.add(0, new Vector2f(at));
        if (trail.size() > TRAIL_LENGTH) {
            trail.remove(TRAIL_LENGTH);
        }
        for (float left = speedAfter(returns) * dt; left > 0; left -= STRIDE) {
            advance(at, Math.min(left, STRIDE));
        }
        if (at.y - radius > Court.BOTTOM) {
            game.loseLife();
        }
    }

    private float speedAfter(int count) {
        return Math.min(speed + speedUp * count, speed * 1.6f);
    }

    /** Moves along one axis at a time, so that a hit tells which way to bounce. */
    private void advance(Vector2f at, float distance) {
        at.x += heading.x * distance;
        boolean atSide = heading.x < 0 ? at.x - radius < Court.LEFT : at.x + radius > Court.RIGHT;
        if (atSide || strikeBrick(at)) {
            at.x -= heading.x * distance;
            heading.x = -heading.x;
        }
        at.y += heading.y * distance;
        if ((heading.y < 0 && at.y - radius < Court.TOP) || strikeBrick(at)) {
            at.y -= heading.y * distance;
            heading.y = -heading.y;
        }
        Vector2f bat = paddle.actor().position();
        if (heading.y > 0 && touches(at, bat, paddle.width, Paddle.HEIGHT)) {
            // The further from the paddle's middle, the flatter the return.
            aim(1.1f * (at.x - bat.x) / (paddle.width / 2 + radius));
            returns++;
            paddle.recoil();
        }
    }

    private boolean strikeBrick(Vector2f at) {
        for (Brick brick : world().all(Brick.class)) {
            if (touches(at, brick.actor().worldPosition(), Brick.WIDTH, Brick.HEIGHT)) {
                brick.strike();
                return true;
            }
        }
        return false;
    }

    private boolean touches(Vector2f at, Vector2fc centre, float width, float height) {
        return Math.abs(at.x - centre.x()) < width / 2 + radius && Math.abs(at.y - centre.y()) < height / 2 + radius;
    }

    /** An angle of zero is straight up. */
    private void aim(float radians) {
        heading.set(StrictMath.sin(radians), -StrictMath.cos(radians));
    }

    @Override
    public void draw(Canvas canvas) {
        Vector2f at = actor().position();
        for (int i = 0; i < trail.size(); i++) {
            float fresh = 1 - (float) i / TRAIL_LENGTH;
            Vector2f past = trail.get(i);
            canvas.circle(past.x - at.x, past.y - at.y, radius * fresh, color.withAlpha(0.2f * fresh));
        }
        canvas.circle(0, 0, radius + 4, color.withAlpha(0.14f));
        canvas.circle(0, 0, radius, color);
    }

    @Override
    public void editor(Inspector ui) {
        ui.defaults();
        float[] speeds = new float[40];
        for (int i = 0; i < speeds.length; i++) {
            speeds[i] = speedAfter(i);
        }
        ui.plot("speed ramp", speeds);
    }
}
