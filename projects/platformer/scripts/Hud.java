import dev.molt.Canvas;
import dev.molt.Component;
import dev.molt.Ease;
import org.joml.Vector2fc;

/** Shows the lives, the points and the level's messages. */
public class Hud extends Component {
    /** Seconds since the level began. */
    float age;

    @Override
    public void update(float dt) {
        age += dt;
    }

    @Override
    public void draw(Canvas canvas) {
        Canvas screen = canvas.screen();
        Level level = world().first(Level.class);
        Score score = world().first(Score.class);
        Vector2fc view = world().viewSize();
        if (world().paused()) {
            screen.rect(0, 0, view.x(), view.y(), Text.INK.withAlpha(0.6f));
            Text.centred(canvas, world(), "Paused", 300, 48, Text.CREAM);
        } else if (level.finished) {
            Text.centred(canvas, world(), "Well done!", 180, 48, Text.GOLD);
            Text.centred(canvas, world(), "Hearts +" + level.lives * Level.POINTS_PER_LIFE, 234, 24, Text.CREAM);
        } else if (age < 2.5f) {
            float rise = 240 * Ease.BACK_IN.apply(Math.max(0, age - 2) * 2);
            Text.centred(canvas, world(), level.title, 180 - rise, 48, Text.CREAM);
        }
        for (int i = 0; i < Level.LIVES; i++) {
            screen.image("sprites/hearts.png", i < level.lives ? 0 : 11, 0, 11, 10, 24 + 36 * i, 21, 33, 30);
        }
        screen.image("sprites/coins.png", 0, 0, 16, 16, view.x() - 66, 12, 48, 48);
        String points = Integer.toString(score == null ? 0 : score.points);
        Text.draw(screen, points, view.x() - 69, 45, 24, Text.CREAM, Canvas.Align.RIGHT);
    }
}
