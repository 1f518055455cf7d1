import dev.molt.Canvas;
import dev.molt.Canvas.Align;
import dev.molt.Component;

/** Shows the {@link Game} of its actor. It draws in screen space, so a shaking camera leaves it still. */
public class Hud extends Component {
    private static final float MIDDLE = (Court.LEFT + Court.RIGHT) / 2;

    @Override
    public void draw(Canvas canvas) {
        Game game = actor().get(Game.class);
        Canvas screen = canvas.screen();
        screen.text("SCORE", Court.LEFT, 37, 13, Palette.MUTED);
        screen.text(Integer.toString(game.score), Court.LEFT + 60, 39, 22, Palette.TEXT);
        screen.text(game.title, MIDDLE, 38, 17, Palette.TEXT, Align.CENTER);
        screen.text("LIVES", Court.RIGHT - 20 * game.lives - 6, 37, 13, Palette.MUTED, Align.RIGHT);
        for (int i = 0; i < game.lives; i++) {
            screen.circle(Court.RIGHT - 7 - 20 * i, 32, 7, Palette.RED);
        }

        if (world().paused()) {
            banner(screen, "PAUSED", "P goes on");
            return;
        }
        switch (game.phase) {
            case SERVING -> {
                screen.text("Press space to serve", MIDDLE, 404, 22, Palette.TEXT, Align.CENTER);
                screen.text("Arrow keys move, P pauses", MIDDLE, 432, 14, Palette.MUTED, Align.CENTER);
            }
            case CLEARED -> banner(screen, "CLEARED", "Get ready");
            case WON -> banner(screen, "YOU WIN", game.score + " points. Space plays again");
            case LOST -> banner(screen, "GAME OVER", game.score + " points. Space plays again");
            case PLAYING -> {}
        }
    }

    private static void banner(Canvas screen, String headline, String hint) {
        screen.rect(
                Court.LEFT,
                Court.TOP,
                Court.RIGHT - Court.LEFT,
                Court.BOTTOM - Court.TOP,
                Palette.NIGHT.withAlpha(0.7f));
        screen.text(headline, MIDDLE, 350, 52, Palette.TEXT, Align.CENTER);
        screen.text(hint, MIDDLE, 388, 17, Palette.MUTED, Align.CENTER);
    }
}
