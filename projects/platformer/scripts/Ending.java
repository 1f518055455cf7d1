import dev.molt.Canvas;
import dev.molt.Component;
import dev.molt.RunOrder;

/** Shows how the game went, and saves a new best score. It starts before the menu, which reads that score. */
@RunOrder(-1)
public class Ending extends Component {
    public String headline = "";

    int points;
    boolean newBest;

    @Override
    public void start() {
        Score score = Score.of(world());
        points = score.points;
        newBest = score.saveIfBest();
    }

    @Override
    public void draw(Canvas canvas) {
        Text.centred(canvas, world(), headline, 180, 72, Text.GOLD);
        Text.centred(canvas, world(), points + " points" + (newBest ? " - a new best!" : ""), 246, 24, Text.CREAM);
    }
}
