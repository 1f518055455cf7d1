import dev.molt.Canvas;
import dev.molt.Color;
import dev.molt.Component;
import dev.molt.sample.TitleBar;
import org.joml.Vector2f;
import org.joml.Vector2fc;

/** The score, the lives and the waves of rocks. */
public class Rules extends Component {
    public int lives = 3;

    int score;
    int wave;

    @Override
    public void update(float dt) {
        if (lives == 0 && input().pressed("enter")) {
            world().loadScene("main");
        } else if (world().first(Rock.class) == null) {
            wave++;
            for (int i = 0; i < 3 + wave; i++) {
                Rock.spawn(
                        world(),
                        new Vector2f(
                                world().random().nextFloat(world().viewSize().x()), 0),
                        44);
            }
        }
    }

    void addScore(int points) {
        score += points;
        // The host's objects do not go back in time, so frames that nobody sees must leave them alone.
        if (!world().catchingUp()) {
            world().host(TitleBar.class).noteScore(score);
        }
    }

    void loseLife() {
        lives--;
        if (lives == 0) {
            world().find("ship").destroy();
        }
    }

    @Override
    public void draw(Canvas canvas) {
        Canvas screen = canvas.screen();
        Vector2fc view = world().viewSize();
        screen.roundRect(12, 12, view.x() - 24, 32, 10, Color.WHITE.withAlpha(0.12f));
        screen.text("Score " + score, 26, 34, 15, Color.WHITE);
        screen.text("Wave " + wave, view.x() / 2, 34, 15, Color.WHITE, Canvas.Align.CENTER);
        screen.text("Lives " + lives, view.x() - 26, 34, 15, Color.WHITE, Canvas.Align.RIGHT);
        if (lives == 0) {
            screen.text("Press Enter to play again", view.x() / 2, view.y() / 2, 30, Color.WHITE, Canvas.Align.CENTER);
        }
    }
}
