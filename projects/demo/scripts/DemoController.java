import dev.molt.Canvas;
import dev.molt.Color;
import dev.molt.Component;
import dev.molt.Range;

/** Edit this file while the game runs, and save it. Try another MARK or BAR, or {@code dt / 4} in update. */
public class DemoController extends Component {
    private static final String MARK = "#";
    private static final int WIDTH = 30;
    private static final Color BAR = Color.hex("#4fc3f7");

    @Range(min = 0, max = 1)
    public float value;

    @Override
    public void start() {
        value = 0;
    }

    @Override
    public void update(float dt) {
        value = (value + dt) % 1;
    }

    @Override
    public void lateUpdate(float dt) {
        if (world().frame() % 50 == 0) {
            System.out.printf("value %.2f %s%n", value, MARK.repeat(Math.round(Math.abs(value) * WIDTH)));
        }
    }

    @Override
    public void draw(Canvas canvas) {
        canvas.roundRect(-240, -20, 480, 40, 8, BAR.withAlpha(0.2f));
        canvas.roundRect(-240, -20, 480 * value, 40, 8, BAR);
        canvas.text("value %.2f".formatted(value), 0, -44, 28, Color.WHITE, Canvas.Align.CENTER);
    }
}
