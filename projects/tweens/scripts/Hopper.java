import dev.molt.Component;
import dev.molt.Ease;
import dev.molt.Lerper;

/** Bounces across the terminal and glides back, for ever. Edit the picture while it runs: the motion goes on. */
public class Hopper extends Component {
    private float x;

    @Override
    public void start() {
        Lerper out = Lerper.of(0, 60).over(2).ease(Ease.BOUNCE_OUT).onUpdate(v -> x = v);
        Lerper back = Lerper.of(60, 0).delay(0.5).over(1).ease(Ease.SINE_IN_OUT).onUpdate(v -> x = v);
        out.then(back).forever().start(this);

        ticker().every(this, 0.1, () -> System.out.println(" ".repeat(Math.round(x)) + "o"));
    }
}
