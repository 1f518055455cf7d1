import dev.molt.Canvas;
import dev.molt.Color;
import dev.molt.Component;
import dev.molt.Lerper;
import dev.molt.Range;
import org.joml.Vector2fc;

/** Breaks after some hits, and pays its points. */
public class Brick extends Component {
    static final float WIDTH = 72;
    static final float HEIGHT = 24;

    public Color color = Palette.RED;

    @Range(min = 1, max = 5)
    public int hits = 1;

    public int points = 10;

    float flash;

    void strike() {
        if (hits > 1) {
            hits--;
            Lerper.of(1, 0).over(0.3).onUpdate(v -> flash = v).start(this);
            return;
        }
        world().first(Game.class).score += points;
        Vector2fc at = actor().worldPosition();
        Burst burst = world().instantiate("burst", at.x(), at.y()).get(Burst.class);
        burst.color = color;
        burst.caption = "+" + points;
        actor().destroy();
    }

    @Override
    public void draw(Canvas canvas) {
        float left = -WIDTH / 2;
        float top = -HEIGHT / 2;
        canvas.roundRect(left, top, WIDTH, HEIGHT, 5, color);
        canvas.roundRect(left + 5, top + 3, WIDTH - 10, 3, 1.5f, Color.WHITE.withAlpha(0.35f));
        if (hits > 1) {
            canvas.roundRect(left + 5, top + 9, WIDTH - 10, HEIGHT - 14, 3, Palette.NIGHT.withAlpha(0.45f));
        }
        if (flash > 0) {
            canvas.roundRect(left, top, WIDTH, HEIGHT, 5, Color.WHITE.withAlpha(flash));
        }
    }
}
