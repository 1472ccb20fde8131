"""Degrade the PNG pages of a folder into JPEG files: python benchmarks/scan_degrading.py FOLDER

It needs augraphy, which brings its own OpenCV, and nothing of baitap. A page's number is its seed,
and makes it in turn a flatbed scan, a photocopy or a phone's photo.
"""

import random
import sys
from pathlib import Path
from typing import Any

import augraphy
import cv2
import numpy as np


def _effects(kind: int) -> list[Any]:
    fold = augraphy.Folding(
        fold_count=random.randint(1, 2),
        fold_noise=0.02,
        fold_angle_range=random.choice([(0, 0), (90, 90)]),
        gradient_width=(0.1, 0.2),
        gradient_height=(0.002, 0.02),
        backdrop_color=(255, 255, 255),
        p=0.6,
    )
    if kind == 0:
        return [fold, augraphy.DirtyRollers(p=0.3), augraphy.SubtleNoise(), augraphy.Gamma()]
    if kind == 1:
        return [
            augraphy.InkBleed(intensity_range=(0.2, 0.6), kernel_size=(3, 3), p=0.7),
            augraphy.LowInkRandomLines(p=0.4),
            fold,
            augraphy.DirtyDrum(line_concentration=0.03, noise_intensity=0.2, p=0.25),
            augraphy.NoiseTexturize(p=0.4),
            augraphy.Brightness(brightness_range=(0.85, 1.15)),
        ]
    shadow = augraphy.ShadowCast(
        shadow_opacity_range=(0.3, 0.7), shadow_blur_kernel_range=(21, 151)
    )
    return [fold, shadow, augraphy.LightingGradient(p=0.3), augraphy.SubtleNoise()]


def _placed(page: Any, is_photo: bool) -> Any:
    """Shrunk and turned on a scanner's glass, sometimes without a corner, or tilted on a desk."""
    height, width = page.shape[:2]
    corners = np.array([0, width, complex(width, height), height * 1j])
    if random.random() < 0.15:
        corner = random.choice(list(corners))
        cv2.circle(page, (int(corner.real), int(corner.imag)), width // 9, (255, 255, 255), -1)
    size = complex(width, height) * (1.4 if is_photo else 1)
    angle = random.uniform(-12, 12) if is_photo else random.uniform(-1.5, 1.5)
    turn = random.uniform(0.88, 1) * np.exp(1j * np.radians(angle))
    moved = (corners - corners.mean()) * turn + size / 2
    if is_photo:
        moved += [complex(*np.random.uniform(-0.06, 0.06, 2)) * width for _ in corners]
    source, target = (
        np.column_stack([p.real, p.imag]).astype(np.float32) for p in (corners, moved)
    )
    ground = (random.randint(40, 180) if is_photo else 255,) * 3
    homography = cv2.getPerspectiveTransform(source, target)
    page = cv2.warpPerspective(
        page, homography, (int(size.real), int(size.imag)), borderValue=ground
    )
    page = cv2.GaussianBlur(page, (0, 0), random.uniform(0.3, 1.3 if is_photo else 0.7))
    return np.ascontiguousarray(np.rot90(page, random.randrange(4)))


def main(folder: Path) -> None:
    cv2.setNumThreads(0)
    for path in sorted(folder.glob("*.png")):
        number = int(path.stem)
        random.seed(number)
        np.random.seed(number)
        grey = cv2.imread(str(path), cv2.IMREAD_GRAYSCALE)
        page = augraphy.AugmentationSequence(_effects(number % 3))(grey)[0]
        quality = [cv2.IMWRITE_JPEG_QUALITY, random.randint(45, 90)]
        cv2.imwrite(str(path.with_suffix(".jpg")), _placed(page, number % 3 == 2), quality)
        path.unlink()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
