import dev.molt.Canvas;
import dev.molt.Component;
import dev.molt.Ease;
import dev.molt.Lerper;

/** The points that rise over a coin or a beaten enemy. */
public class Caption extends Component {
    String text = "";
    float rise;

    @Override
    public void start() {
        Lerper.of(0, 12).over(0.5).ease(Ease.CUBIC_OUT).onUpdate(y -> rise = y).start(this);
    }

    @Override
    public void draw(Canvas canvas) {
        Text.draw(canvas, text, 0, -8 - rise, 8, Text.CREAM, Canvas.Align.CENTER);
    }
}
