package bounce;

import java.awt.Color;
import java.awt.Dimension;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.util.List;
import java.util.stream.IntStream;
import javax.swing.JPanel;

/** The balls and the score. The game's thread moves them, and Swing's thread draws them. */
final class Court extends JPanel {
    static final int PIXELS_WIDE = 640;
    static final int PIXELS_HIGH = 400;

    private final List<Ball> balls = IntStream.range(0, 7).mapToObj(Ball::new).toList();
    private int score;

    Court() {
        setPreferredSize(new Dimension(PIXELS_WIDE, PIXELS_HIGH));
        addMouseListener(new MouseAdapter() {
            @Override
            public void mousePressed(MouseEvent click) {
                kickAt(click.getX(), click.getY());
            }
        });
    }

    synchronized void update(double seconds) {
        balls.forEach(ball -> ball.move(seconds));
    }

    synchronized void kickAt(int x, int y) {
        for (Ball ball : balls) {
            if (ball.contains(x, y)) {
                ball.kick();
                score++;
            }
        }
    }

    @Override
    protected synchronized void paintComponent(Graphics plain) {
        Graphics2D graphics = (Graphics2D) plain;
        graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        graphics.setColor(new Color(0x202830));
        graphics.fillRect(0, 0, getWidth(), getHeight());
        balls.forEach(ball -> ball.draw(graphics));
        graphics.setColor(Color.WHITE);
        graphics.drawString("Click the balls. Score: " + score, 12, 20);
    }
}
