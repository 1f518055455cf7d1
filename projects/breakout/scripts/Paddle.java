import dev.molt.Canvas;
import dev.molt.Color;
import dev.molt.Component;
import dev.molt.Ease;
import dev.molt.Lerper;
import dev.molt.Range;
import org.joml.Vector2f;

/** Follows the arrow keys. */
public class Paddle extends Component {
    static final float HEIGHT = 16;

    @Range(min = 40, max = 300)
    public float width = 120;

    @Range(min = 100, max = 1200)
    public float speed = 580;

    public Color color = Palette.BLUE;

    float velocity;
    float dip;

    @Override
    public void update(float dt) {
        int steering = (input().down("right") ? 1 : 0) - (input().down("left") ? 1 : 0);
        // Easing into the speed lets a tap make a fine correction.
        velocity += (steering * speed - velocity) * Math.min(1, 20 * dt);
        Vector2f at = actor().position();
        at.x = Math.max(Court.LEFT + width / 2, Math.min(Court.RIGHT - width / 2, at.x + velocity * dt));
    }

    void recoil() {
        Lerper.of(8, 0).over(0.5).ease(Ease.ELASTIC_OUT).onUpdate(v -> dip = v).start(this);
    }

    @Override
    public void draw(Canvas canvas) {
        float top = dip - HEIGHT / 2;
        canvas.roundRect(-width / 2 - 4, top - 4, width + 8, HEIGHT + 8, HEIGHT / 2 + 4, color.withAlpha(0.16f));
        canvas.roundRect(-width / 2, top, width, HEIGHT, HEIGHT / 2, color);
        canvas.roundRect(-width / 2 + 10, top + 3, width - 20, 3, 1.5f, Color.WHITE.withAlpha(0.55f));
    }
}
