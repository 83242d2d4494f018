//! Linear algebra on constants, whose matrices go by columns.

use super::{Operand, Values};
use crate::tree::Value;

/// The columns and the rows of a matrix.
type Shape = (u8, u8);

/// The cells of a matrix in order, as column and row.
fn cells(columns: usize, rows: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..columns * rows).map(move |index| (index / rows, index % rows))
}

/// A matrix made from another, or from the scalar for its diagonal.
pub(super) fn resize(values: &[Value], from: Option<Shape>, (columns, rows): Shape) -> Values {
    let scalar = values[0].scalar();
    let diagonal = if from.is_some() { Value::int(1).convert(scalar) } else { values[0] };
    let (old_columns, old_rows) =
        from.map_or((0, 0), |(columns, rows)| (columns.into(), rows.into()));
    let cell = |(column, row)| match column < old_columns && row < old_rows {
        true => values[column * old_rows + row],
        false if column == row => diagonal,
        false => Value::zero(scalar),
    };
    cells(columns.into(), rows.into()).map(cell).collect()
}

/// The product of a matrix with a matrix or a vector, in either order.
pub(super) fn product(left: Operand<'_>, right: Operand<'_>) -> Values {
    let inner = left.ty.matrix_shape().map_or(left.values.len(), |(columns, _)| columns.into());
    let (columns, rows) = (right.values.len() / inner, left.values.len() / inner);
    let cell = |(column, row)| {
        let terms = (0..inner)
            .map(|k| left.at(k * rows + row).as_f64() * right.at(column * inner + k).as_f64());
        Value::float(left.at(0).scalar(), sum(terms))
    };
    cells(columns, rows).map(cell).collect()
}

/// A sum that starts from positive zero.
pub(super) fn sum(terms: impl Iterator<Item = f64>) -> f64 {
    terms.fold(0.0, |sum, term| sum + term)
}

pub(super) fn transpose(matrix: Operand<'_>) -> Option<Values> {
    let (columns, rows) = matrix.ty.matrix_shape()?;
    Some(
        cells(rows.into(), columns.into())
            .map(|(row, column)| matrix.at(column * usize::from(rows) + row))
            .collect(),
    )
}

pub(super) fn determinant(matrix: &[f64]) -> f64 {
    if matrix.is_empty() {
        return 1.0;
    }
    sum((0..matrix.len().isqrt()).map(|row| matrix[row] * cofactor(matrix, 0, row)))
}

pub(super) fn inverse(matrix: &[f64]) -> impl Iterator<Item = f64> {
    let (size, determinant) = (matrix.len().isqrt(), determinant(matrix));
    cells(size, size).map(move |(column, row)| cofactor(matrix, row, column) / determinant)
}

fn cofactor(matrix: &[f64], column: usize, row: usize) -> f64 {
    let size = matrix.len().isqrt();
    let kept = cells(size, size).zip(matrix).filter(|(cell, _)| cell.0 != column && cell.1 != row);
    let minor = determinant(&kept.map(|(_, &value)| value).collect::<Vec<_>>());
    if (column + row).is_multiple_of(2) { minor } else { -minor }
}

#[cfg(test)]
mod tests {
    #[test]
    fn inverts_a_matrix() {
        let matrix = [4.0, 2.0, 7.0, 6.0];
        assert_eq!(super::determinant(&matrix), 10.0);
        assert_eq!(super::inverse(&matrix).collect::<Vec<_>>(), [0.6, -0.2, -0.7, 0.4]);
    }
}
