package bounce;

import java.awt.Color;
import java.awt.Graphics2D;

/** One ball. Try a new field, such as {@code int bounces}, and draw it. */
final class Ball {
    private static final int SIZE = 24;
    private static double gravity = 600;

    private final Color color;
    private double x;
    private double y = 40;
    private double speedX;
    private double speedY;

    Ball(int number) {
        color = Color.getHSBColor(number / 7f, 0.6f, 1);
        x = 40 + 70 * number;
        speedX = 60 + 25 * number;
    }

    void move(double seconds) {
        speedY += gravity * seconds;
        x += speedX * seconds;
        y += speedY * seconds;
        if (x < 0 || x > Court.PIXELS_WIDE - SIZE) {
            speedX = Math.copySign(speedX, Court.PIXELS_WIDE / 2.0 - x);
        }
        if (y > Court.PIXELS_HIGH - SIZE) {
            y = Court.PIXELS_HIGH - SIZE;
            speedY = -Math.abs(speedY) * 0.9;
        }
    }

    void kick() {
        speedY = -600;
    }

    void draw(Graphics2D graphics) {
        graphics.setColor(color);
        graphics.fillOval((int) x, (int) y, SIZE, SIZE);
    }

    boolean contains(int pointX, int pointY) {
        return Math.hypot(pointX - x - SIZE / 2.0, pointY - y - SIZE / 2.0) < SIZE;
    }
}
